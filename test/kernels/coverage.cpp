#include "kernels/coverage.hpp"

#include <array>
#include <sstream>

#include "codegen/embedded.hpp"
#include "support/pose.hpp"

namespace volley::test {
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
        std::array<char, 1024> built{};
        clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, built.size(), built.data(), nullptr);
        std::istringstream names(built.data());
        while (std::getline(names, line, ';')) kernels.try_emplace(line);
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
  return found;
}

}  // namespace volley::test
