#include "support/pose.hpp"

#include <CL/cl_ext.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <numeric>
#include <string>

namespace volley::test {
namespace {

constexpr cl_uint nvidia_vendor_id = 0x10DE;

/// Answers a clGet*Info query with `value`.
template <class T>
cl_int answer(const T& value, std::size_t capacity, void* out, std::size_t* size) {
  if (out && capacity < sizeof value) return CL_INVALID_VALUE;
  if (out) std::memcpy(out, &value, sizeof value);
  if (size) *size = sizeof value;
  return CL_SUCCESS;
}

/// A device that poses as another kind would no longer answer to `VOLLEY_DEVICE=cpu`.
void wish_for_any_kind() {
  const char* wish = std::getenv("VOLLEY_DEVICE");
  if (wish != nullptr && (boost::iequals(wish, "cpu") || boost::iequals(wish, "gpu"))) unsetenv("VOLLEY_DEVICE");
}

}  // namespace

std::string source_of(cl_program program) {
  std::size_t size = 0;
  clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, nullptr, &size);
  std::string source(size, '\0');
  clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, source.data(), nullptr);
  return source;
}

device_pose::device_pose(const device_limits& limits)
    : device_([=](const auto& next, cl_device_id device, cl_device_info fact, auto... out) {
        switch (fact) {
          case CL_DEVICE_TYPE: return answer(limits.kind, out...);
          case CL_DEVICE_LOCAL_MEM_SIZE: return answer(limits.local_bytes, out...);
          case CL_DEVICE_MAX_COMPUTE_UNITS: return answer(limits.compute_units, out...);
          case CL_DEVICE_VENDOR_ID: return answer(cl_uint{0}, out...);
          case CL_DEVICE_MAX_WORK_GROUP_SIZE: return answer(limits.largest_group, out...);
          default: return next(device, fact, out...);
        }
      }),
      kernel_(
          [=](const auto& next, cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info fact, auto... out) {
            return fact == CL_KERNEL_WORK_GROUP_SIZE ? answer(limits.largest_group, out...)
                                                     : next(kernel, device, fact, out...);
          }),
      launch_([=](const auto& next, cl_command_queue queue, cl_kernel kernel, cl_uint rank, const std::size_t* offset,
                  const std::size_t* global, const std::size_t* local, auto... events) {
        if (local && std::accumulate(local, local + rank, std::size_t{1}, std::multiplies<>{}) > limits.largest_group) {
          return CL_INVALID_WORK_GROUP_SIZE;
        }
        return next(queue, kernel, rank, offset, global, local, events...);
      }) {
  wish_for_any_kind();
}

nvidia_pose::nvidia_pose()
    : device_([](const auto& next, cl_device_id device, cl_device_info fact, auto... out) {
        switch (fact) {
          case CL_DEVICE_TYPE: return answer(cl_device_type{CL_DEVICE_TYPE_GPU}, out...);
          case CL_DEVICE_VENDOR_ID: return answer(nvidia_vendor_id, out...);
          case CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV: return answer(cl_uint{9}, out...);
          default: return next(device, fact, out...);
        }
      }),
      build_([this](const auto& next, cl_program program, auto... rest) {
        if (source_of(program).find("#define NVIDIA 1") == std::string::npos) return next(program, rest...);
        ++refused_builds_;
        return CL_OUT_OF_RESOURCES;
      }) {
  wish_for_any_kind();
}

}  // namespace volley::test
