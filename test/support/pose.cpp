#include "support/pose.hpp"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <numeric>
#include <sstream>
#include <string>
#include <volley/core/device.hpp>

#include "runtime/device_query.hpp"
#include "support/system.hpp"

namespace volley::test {
namespace {

// Apple's headers lack other makers' extensions.
constexpr cl_device_info nvidia_capability_major = 0x4000;
constexpr cl_device_info amd_wavefront_width = 0x4043;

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

fact_pose::fact_pose(cl_device_info fact, const void* bytes, std::size_t size)
    : device_([fact, value = std::string(static_cast<const char*>(bytes), size)](const auto& next, cl_device_id device,
                                                                                 cl_device_info asked, std::size_t room,
                                                                                 void* out, std::size_t* given) {
        if (asked != fact) return next(device, asked, room, out, given);
        if (out && room < value.size()) return CL_INVALID_VALUE;
        if (out) value.copy(static_cast<char*>(out), room);
        if (given) *given = value.size();
        return CL_SUCCESS;
      }) {}

bool has_widest_lanes() {
  const char* kernels = std::getenv("VOLLEY_KERNELS");
  return kernels != nullptr && boost::ends_with(kernels, ":64");
}

std::string extensions_without(const std::string& part) {
  std::istringstream all(detail::device_text(devices().front().native(), CL_DEVICE_EXTENSIONS));
  std::string kept;
  for (std::string each; all >> each;) kept += each.find(part) == std::string::npos ? each + ' ' : "";
  return kept;
}

source_patch::source_patch(std::string from, std::string to)
    : create_([this, from = std::move(from), to = std::move(to)](const auto& next, cl_context context, cl_uint /*one*/,
                                                                 const char** texts, const std::size_t* lengths,
                                                                 cl_int* status) {
        const std::string source(*texts, *lengths);
        const std::string changed = boost::replace_all_copy(source, from, to);
        patched_ += changed != source ? 1 : 0;
        const char* text = changed.data();
        const std::size_t length = changed.size();
        return next(context, 1, &text, &length, status);
      }) {}

device_pose::device_pose(const device_limits& limits)
    : extensions_(CL_DEVICE_EXTENSIONS, extensions_without(limits.keeps_sub_groups ? "attribute_query" : "subgroup")),
      device_([=](const auto& next, cl_device_id device, cl_device_info fact, auto... out) {
        switch (fact) {
          case CL_DEVICE_TYPE: return answer(limits.kind, out...);
          case CL_DEVICE_LOCAL_MEM_SIZE: return answer(limits.local_bytes, out...);
          case CL_DEVICE_MAX_COMPUTE_UNITS: return answer(limits.compute_units, out...);
          case CL_DEVICE_VENDOR_ID: return answer(cl_uint{0}, out...);
          case CL_DEVICE_HOST_UNIFIED_MEMORY: return answer(cl_bool{CL_FALSE}, out...);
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

sub_groups_refused::sub_groups_refused()
    : build_([this](const auto& next, cl_program program, auto... rest) {
        if (source_of(program).find("#define ASYNC_COPIES") == std::string::npos) return next(program, rest...);
        ++refused_builds_;
        return CL_OUT_OF_RESOURCES;
      }) {}

nvidia_pose::nvidia_pose(cl_uint major) : major_(nvidia_capability_major, major) { wish_for_any_kind(); }

amd_pose::amd_pose(cl_uint wavefront)
    : extensions_(CL_DEVICE_EXTENSIONS, extensions_without("subgroup") + "cl_amd_device_attribute_query"),
      wavefront_(amd_wavefront_width, wavefront) {}

}  // namespace volley::test
