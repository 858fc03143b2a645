#include "runtime/driver_context.hpp"

#include <algorithm>
#include <array>
#include <new>

#include "runtime/driver_image.hpp"
#include "runtime/quirks.hpp"
#include "runtime/status.hpp"

namespace volley::detail {

result<driver_context_ptr> driver_context::create(cl_device_id device) {
  const std::array<cl_context_properties, 3> properties{
      CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(facts_of(device).platform), 0};
  cl_int status = CL_SUCCESS;
  const owned<cl_context, clReleaseContext> context(
      clCreateContext(properties.data(), 1, &device, nullptr, nullptr, &status));
  if (status != CL_SUCCESS) return driver_error(status, "create a context on " + facts_of(device).name);
  return share(context.get(), device);
}

result<driver_context_ptr> driver_context::share(cl_context context, cl_device_id device) {
  cl_int status = clRetainContext(context);
  if (status != CL_SUCCESS) return driver_error(status, "share a context");
  driver_context_ptr shared(new driver_context);
  shared->device_ = &facts_of(device);
  shared->context_.reset(context);
  if (may_fail_single_commands(*shared->device_)) shared->log_ = std::make_shared<command_log>();
  shared->service_.reset(clCreateCommandQueue(context, device, 0, &status));
  if (status != CL_SUCCESS) return driver_error(status, "create a queue");
  return shared;
}

void driver_context::add_foreign_event(const verdict_ptr& foreign) {
  const std::scoped_lock lock(foreign_guard_);
  foreign_ = both(foreign_, foreign);
  may_skip_ = foreign_ != nullptr;
}

verdict_ptr driver_context::foreign_outcome() {
  if (!may_skip_) return nullptr;
  const std::scoped_lock lock(foreign_guard_);
  may_skip_ = !drop_if_well(foreign_);
  return foreign_;
}

verdict_ptr driver_context::foreign_events() {
  const std::scoped_lock lock(foreign_guard_);
  return foreign_;
}

result<owned_buffer> driver_context::allocate(std::size_t bytes, const image_layout* image) {
  // A CPU driver only reports a shortage if it allocates at creation; probing it later aborts the process.
  const cl_mem_flags flags = CL_MEM_READ_WRITE | (device_->is_cpu() ? CL_MEM_ALLOC_HOST_PTR : 0);
  cl_int status = CL_SUCCESS;
  cl_mem buffer = image != nullptr ? create_image(*this, *image, flags, status)
                                   : clCreateBuffer(native(), flags, bytes, nullptr, &status);
  owned_buffer kept(status == CL_SUCCESS ? buffer : nullptr);
  if (status == CL_SUCCESS && !device_->is_cpu()) {
    const std::scoped_lock lock(service_guard_);
    cl_event moved = nullptr;
    status = clEnqueueMigrateMemObjects(service_.get(), 1, &buffer, CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED, 0, nullptr,
                                        &moved);
    if (status == CL_SUCCESS) {
      const event migration(moved, 0);
      clFlush(service_.get());
      status = migration.wait().cl_status();
    }
  }
  if (status == CL_SUCCESS) return kept;
  return error(errc::out_of_memory, driver_error(status, "allocate " + describe_bytes(bytes)).message(), status);
}

result<pinned_memory> driver_context::allocate_pinned(std::size_t bytes) {
  if (!device_->is_cpu() && bytes <= device_->max_buffer_bytes) {
    cl_int status = CL_SUCCESS;
    owned_buffer buffer(clCreateBuffer(native(), CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes, nullptr, &status));
    const std::scoped_lock lock(service_guard_);
    void* mapped = status != CL_SUCCESS
                       ? nullptr
                       : clEnqueueMapBuffer(service_.get(), buffer.get(), CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0,
                                            bytes, 0, nullptr, nullptr, &status);
    if (status == CL_SUCCESS) {
      return pinned_memory(static_cast<std::byte*>(mapped),
                           [self = shared_from_this(), handle = buffer.release()](void* at) {
                             release_later([self, handle, at] {
                               self->unmap_now(handle, at);
                               clReleaseMemObject(handle);
                             });
                           });
    }
  }
  static constexpr std::align_val_t line{128};
  auto* plain = static_cast<std::byte*>(::operator new(bytes, line, std::nothrow));
  if (plain == nullptr) return error(errc::out_of_memory, "the host has no room for " + describe_bytes(bytes));
  return pinned_memory(plain, [](void* at) { ::operator delete(at, line); });
}

void driver_context::unmap_now(cl_mem buffer, void* at) {
  const std::scoped_lock lock(service_guard_);
  clEnqueueUnmapMemObject(service_.get(), buffer, at, 0, nullptr, nullptr);
  clFinish(service_.get());
}

error driver_context::read_now(cl_mem buffer, void* to, std::size_t bytes) {
  const std::scoped_lock lock(service_guard_);
  const cl_int status = clEnqueueReadBuffer(service_.get(), buffer, CL_TRUE, 0, bytes, to, 0, nullptr, nullptr);
  return status == CL_SUCCESS ? error() : driver_error(status, "read a result");
}

result<cl_sampler> driver_context::sampler(bool interpolates, bool has_zero_border) {
  const std::scoped_lock lock(sampler_guard_);
  auto& kept = samplers_.at((interpolates ? 2U : 0U) + (has_zero_border ? 1U : 0U));
  if (kept) return kept.get();
  cl_int status = CL_SUCCESS;
  cl_sampler made = clCreateSampler(native(), CL_FALSE, has_zero_border ? CL_ADDRESS_CLAMP : CL_ADDRESS_CLAMP_TO_EDGE,
                                    interpolates ? CL_FILTER_LINEAR : CL_FILTER_NEAREST, &status);
  if (status != CL_SUCCESS) return driver_error(status, "create a sampler");
  kept.reset(made);
  return made;
}

bool driver_context::has_samplers() {
  const std::scoped_lock lock(sampler_guard_);
  return std::ranges::any_of(samplers_, [](const auto& each) { return each != nullptr; });
}

result<event_ptr> driver_context::completed_event() {  // NOLINT(readability-make-member-function-const)
  cl_int status = CL_SUCCESS;
  cl_event created = clCreateUserEvent(native(), &status);
  if (status != CL_SUCCESS) return driver_error(status, "create an event");
  clSetUserEventStatus(created, CL_COMPLETE);
  return std::make_shared<const event>(created, 0);
}

result<foreign_buffer> share_buffer(cl_mem buffer, const driver_context& context) {
  cl_context owner = nullptr;
  cl_mem_object_type kind = 0;
  void* host = nullptr;
  std::size_t bytes = 0;
  if (buffer == nullptr || clGetMemObjectInfo(buffer, CL_MEM_TYPE, sizeof kind, &kind, nullptr) != CL_SUCCESS ||
      kind != CL_MEM_OBJECT_BUFFER) {
    return error(errc::invalid_argument, "the handle is not an OpenCL buffer");
  }
  clGetMemObjectInfo(buffer, CL_MEM_CONTEXT, sizeof(cl_context), static_cast<void*>(&owner), nullptr);
  clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof bytes, &bytes, nullptr);
  clGetMemObjectInfo(buffer, CL_MEM_HOST_PTR, sizeof(void*), static_cast<void*>(&host), nullptr);
  if (owner != context.native())
    return error(errc::invalid_argument, "the buffer belongs to another context than the queue");
  clRetainMemObject(buffer);
  return foreign_buffer{owned_buffer(buffer), bytes, reinterpret_cast<std::uintptr_t>(host) % 128 == 0};
}

owned_buffer sub_buffer(cl_mem buffer, std::size_t origin, std::size_t bytes, cl_int& status) {
  cl_mem parent = nullptr;
  std::size_t offset = 0;
  clGetMemObjectInfo(buffer, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem), static_cast<void*>(&parent), nullptr);
  if (parent != nullptr) clGetMemObjectInfo(buffer, CL_MEM_OFFSET, sizeof offset, &offset, nullptr);
  const cl_buffer_region region{offset + origin, bytes};
  cl_mem made =
      clCreateSubBuffer(parent != nullptr ? parent : buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
  return owned_buffer(status == CL_SUCCESS ? made : nullptr);
}

}  // namespace volley::detail
