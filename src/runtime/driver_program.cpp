#include "runtime/driver_program.hpp"

#include "runtime/exit.hpp"
#include "runtime/kernel_cache.hpp"
#include "runtime/quirks.hpp"
#include "runtime/status.hpp"
#include "runtime/timeline.hpp"

namespace volley::detail {

namespace {

std::string build_log(cl_program program, cl_device_id device) {
  std::size_t size = 0;
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
  std::vector<char> log(size + 1);
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log.data(), nullptr);
  return log.data();
}

/// Null if the driver does not take it.
cl_program from_binary(const driver_context& context, const std::string& compiled, const std::string& options) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(compiled.data());
  const std::size_t size = compiled.size();
  cl_device_id device = context.device().id;
  cl_program program = clCreateProgramWithBinary(context.native(), 1, &device, &size, &bytes, nullptr, nullptr);
  if (program == nullptr || clBuildProgram(program, 1, &device, options.c_str(), nullptr, nullptr) == CL_SUCCESS)
    return program;
  late_release<cl_program, clReleaseProgram>()(program);
  return nullptr;
}

/// Empty if it cannot be had, or if the program is one of several devices.
std::string binary_of(cl_program program) {
  const compiler_use compiler;
  cl_uint devices = 0;
  clGetProgramInfo(program, CL_PROGRAM_NUM_DEVICES, sizeof devices, &devices, nullptr);
  std::size_t size = 0;
  if (compiler.refusal() || devices != 1 ||
      clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr) != CL_SUCCESS)
    return {};
  std::string compiled(size, '\0');
  char* to = compiled.data();
  return clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof to, static_cast<void*>(&to), nullptr) == CL_SUCCESS
             ? compiled
             : "";
}

}  // namespace

cl_int kernel_argument::set(const void* bytes, std::size_t size, std::uint64_t kept, std::size_t kind) {
  const cl_int status = clSetKernelArg(kernel_, position_, size, bytes);
  kept_ = kept;
  kept_kind_ = status == CL_SUCCESS ? kind : 0;
  return status;
}

result<std::shared_ptr<driver_program>> driver_program::build(const driver_context& context, const std::string& source,
                                                              const std::string& options, keeping on_disk) {
  const compiler_use compiler;
  if (error refusal = compiler.refusal()) return refusal;
  auto built = std::make_shared<driver_program>();
  built->device_ = context.device().id;
  std::optional<std::string> key = on_disk == keeping::allowed && !has_fast_cache(context.device())
                                       ? kernel_cache::key_for(context.device(), source, options)
                                       : std::nullopt;
  if (const std::optional<std::string> compiled = key ? kernel_cache::load(*key) : std::nullopt) {
    timeline::begin("build", "load a program");
    built->handle_.reset(from_binary(context, *compiled, options));
    timeline::end();
    if (built->handle_) return built;
  }
  const char* text = source.data();
  const std::size_t length = source.size();
  cl_int status = CL_SUCCESS;
  built->handle_.reset(clCreateProgramWithSource(context.native(), 1, &text, &length, &status));
  if (status != CL_SUCCESS) return driver_error(status, "create a program");
  timeline::begin("build", "build a program");
  status = clBuildProgram(built->handle_.get(), 1, &built->device_, options.c_str(), nullptr, nullptr);
  timeline::end();
  if (status == CL_SUCCESS && key) {
    const auto fetch = [built] { return binary_of(built->handle_.get()); };
    fetches_binaries_at_exit(context.device()) ? kernel_cache::store_at_exit(*std::move(key), fetch)
                                               : kernel_cache::store(*std::move(key), fetch());
  }
  if (status == CL_SUCCESS) return built;
  const error refusal = driver_error(status, "build a kernel");
  // NVIDIA's assembler refuses a kernel that is too large with CL_INVALID_BINARY.
  const errc code = status == CL_INVALID_BINARY ? errc::out_of_resources : static_cast<errc>(refusal.code().value());
  return error(code, refusal.message() + "\n" + build_log(built->handle_.get(), built->device_), status);
}

result<const driver_kernel*> driver_program::kernel(std::string_view name) {
  const std::scoped_lock lock(guard_);
  if (const auto found = kernels_.find(name); found != kernels_.end()) return &found->second;
  const std::string terminated(name);
  cl_int status = CL_SUCCESS;
  cl_kernel handle = clCreateKernel(handle_.get(), terminated.c_str(), &status);
  if (status != CL_SUCCESS) {
    const error refusal = driver_error(status, "create the kernel \"" + terminated + "\"");
    // So Apple's driver refuses one with too much local memory.
    return status == CL_INVALID_KERNEL ? error(errc::out_of_resources, refusal.message(), status) : refusal;
  }
  driver_kernel& made = kernels_[terminated];
  made.handle.reset(handle);
  cl_ulong local_bytes = 0;
  cl_uint arguments = 0;
  clGetKernelWorkGroupInfo(made.handle.get(), device_, CL_KERNEL_WORK_GROUP_SIZE, sizeof made.max_group,
                           &made.max_group, nullptr);
  clGetKernelWorkGroupInfo(made.handle.get(), device_, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_bytes, &local_bytes,
                           nullptr);
  clGetKernelInfo(made.handle.get(), CL_KERNEL_NUM_ARGS, sizeof arguments, &arguments, nullptr);
  made.local_bytes = local_bytes;
  for (cl_uint position = 0; position < arguments; ++position) made.arguments.emplace_back(made.handle.get(), position);
  return &made;
}

std::size_t sub_group_width(const driver_kernel& kernel, const device_facts& device, std::size_t group) {
  constexpr cl_uint largest_sub_group = 0x2033;
  using query = cl_int(CL_API_CALL*)(cl_kernel, cl_device_id, cl_uint, std::size_t, const void*, std::size_t, void*,
                                     std::size_t*);
  const auto ask =
      reinterpret_cast<query>(clGetExtensionFunctionAddressForPlatform(device.platform, "clGetKernelSubGroupInfoKHR"));
  std::size_t width = 0;
  if (ask != nullptr)
    ask(kernel.handle.get(), device.id, largest_sub_group, sizeof group, &group, sizeof width, &width, nullptr);
  return width;
}

}  // namespace volley::detail
