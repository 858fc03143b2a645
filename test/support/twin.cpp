#include "support/twin.hpp"

#include <deque>

namespace volley::test {
namespace {

/// An address that no other device has had.
cl_device_id new_handle() {
  static std::deque<std::byte> addresses;
  return reinterpret_cast<cl_device_id>(&addresses.emplace_back());
}

template <class T>
void replace(void* answer, T value) {
  if (answer != nullptr && value != 0) *static_cast<T*>(answer) = value;
}

}  // namespace

twin::twin(twin_traits traits)
    : real_(default_device().native()),
      alias_(new_handle()),
      facts_([this, traits](const auto& next, cl_device_id device, cl_device_info fact, std::size_t room, void* answer,
                            std::size_t* size) {
        const cl_int status = next(device == alias_ ? real_ : device, fact, room, answer, size);
        if (device != alias_) return status;
        if (fact == CL_DEVICE_TYPE && traits.as_gpu) replace<cl_device_type>(answer, CL_DEVICE_TYPE_GPU);
        if (fact == CL_DEVICE_GLOBAL_MEM_SIZE) replace<cl_ulong>(answer, traits.memory_bytes);
        if (fact == CL_DEVICE_MAX_MEM_ALLOC_SIZE) replace<cl_ulong>(answer, traits.largest_buffer);
        if (fact == CL_DEVICE_MAX_WORK_GROUP_SIZE) replace(answer, traits.largest_group);
        return status;
      }),
      retain_([this](const auto& next, cl_device_id device) { return device == alias_ ? CL_SUCCESS : next(device); }),
      context_(
          [this](const auto& next, const cl_context_properties* properties, cl_uint number, const cl_device_id* devices,
                 auto... rest) { return next(properties, number, *devices == alias_ ? &real_ : devices, rest...); }),
      queues_([this](const auto& next, cl_context context, cl_device_id device, auto... rest) {
        return next(context, device == alias_ ? real_ : device, rest...);
      }),
      build_([this](const auto& next, cl_program program, cl_uint number, const cl_device_id* devices, auto... rest) {
        return next(program, number, *devices == alias_ ? &real_ : devices, rest...);
      }),
      log_([this](const auto& next, cl_program program, cl_device_id device, auto... rest) {
        return next(program, device == alias_ ? real_ : device, rest...);
      }),
      kernel_([this](const auto& next, cl_kernel kernel, cl_device_id device, auto... rest) {
        return next(kernel, device == alias_ ? real_ : device, rest...);
      }),
      launch_([traits](const auto& next, cl_command_queue queue, cl_kernel kernel, cl_uint rank,
                       const std::size_t* offset, const std::size_t* global, const std::size_t* local, auto... events) {
        if (traits.largest_group != 0 && local != nullptr && *local > traits.largest_group)
          return CL_INVALID_WORK_GROUP_SIZE;
        return next(queue, kernel, rank, offset, global, local, events...);
      }),
      queue_(context(device(alias_))) {}

}  // namespace volley::test
