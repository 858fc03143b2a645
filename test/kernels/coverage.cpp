#include "kernels/coverage.hpp"

#include <array>
#include <sstream>

#include "codegen/embedded.hpp"
#include "support/pose.hpp"

namespace volley::test {
namespace {

const std::set<std::string> only_for_nvidia{"radix_sort/gpu_sweep.cl", "reduce_runs/gpu_look_back.cl",
                                            "scan/gpu_look_back.cl", "select/gpu_look_back.cl",
                                            "merge_sort/gpu.cl: merge_by_rank"};

}  // namespace

kernel_coverage::kernel_coverage()
    : launch_([this](const auto& next, cl_command_queue queue, cl_kernel kernel, auto... rest) {
        cl_program program = nullptr;
        std::array<char, 128> name{};
        clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), static_cast<void*>(&program), nullptr);
        clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, name.size(), name.data(), nullptr);

        std::istringstream source(source_of(program));
        std::string line;
        std::getline(source, line);
        std::map<std::string, bool>& kernels = launched_[line.substr(line.find("kernels/") + sizeof "kernels")];
        while (std::getline(source, line)) {
          const std::size_t name_start = line.find(' ') + 1;
          if (line.substr(0, name_start).ends_with("KERNEL "))
            kernels.try_emplace(line.substr(name_start, line.find('(') - name_start));
        }
        const cl_int status = next(queue, kernel, rest...);
        kernels[name.data()] |= status == CL_SUCCESS;
        return status;
      }) {}

std::vector<std::string> kernel_coverage::missed(const std::string& kind) const {
  std::vector<std::string> found;
  for (const detail::embedded_file& each : detail::embedded_files()) {
    const std::string file(each.path);
    if (file.find("/" + kind) == std::string::npos && !file.ends_with("/any.cl")) continue;
    // A GPU gets this one by way of search/gpu.cl.
    if (kind == "gpu" && file == "search/any.cl") continue;
    if (!launched_.contains(file)) {
      found.push_back(file);
      continue;
    }
    for (const auto& [kernel, has_run] : launched_.at(file)) {
      if (!has_run) found.push_back(std::string(file).append(": ").append(kernel));
    }
  }
  std::erase_if(found, [](const std::string& name) { return only_for_nvidia.contains(name); });
  return found;
}

}  // namespace volley::test
