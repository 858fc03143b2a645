#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <mutex>

#include <volley/core/result.hpp>

#include "runtime/command_log.hpp"
#include "runtime/device_facts.hpp"
#include "runtime/lifetime.hpp"
#include "runtime/verdict.hpp"

namespace volley::detail {

/// Host memory that the device copies to and from without the driver staging it. Released on a library thread.
using pinned_memory = std::shared_ptr<std::byte>;

struct image_layout;

/// An OpenCL context on one device.
class driver_context : public std::enable_shared_from_this<driver_context> {
 public:
  static result<std::shared_ptr<driver_context>> create(cl_device_id device);
  /// Shares a context that the user owns.
  static result<std::shared_ptr<driver_context>> share(cl_context context, cl_device_id device);

  [[nodiscard]] cl_context native() const { return context_.get(); }
  [[nodiscard]] const device_facts& device() const { return *device_; }
  /// Guards every buffer's history and every kernel's arguments.
  [[nodiscard]] std::mutex& ordering() { return ordering_; }

  /// Null unless the driver may fail one command and run the next.
  [[nodiscard]] const std::shared_ptr<command_log>& log() const { return log_; }

  /// Notes a foreign event that one of its queues waits for.
  void add_foreign_event(const verdict_ptr& foreign);
  /// Fails as the first of those events that does. Null once all have succeeded.
  verdict_ptr foreign_outcome();
  /// The same, as of the last `foreign_outcome`. It asks the driver nothing.
  verdict_ptr foreign_events();
  /// Whether the driver may skip commands, as of the last `foreign_outcome`. After a failure that is for good: OpenCL
  /// leaves the state of the context open then.
  [[nodiscard]] bool may_skip() const { return may_skip_; }

  /// A buffer with memory behind it, so that a shortage shows now and not at first use. With a layout, an image.
  result<owned_buffer> allocate(std::size_t bytes, const image_layout* image = nullptr);
  /// Ordinary host memory if the driver has none to pin: that only makes transfers slower.
  result<pinned_memory> allocate_pinned(std::size_t bytes);
  /// Reads a few bytes, and waits for them. Whatever wrote them must have ended.
  error read_now(cl_mem buffer, void* to, std::size_t bytes);
  /// With coordinates in pixels. Beyond the edges it gives zeros, or else repeats them. It lasts as long as the
  /// context.
  result<cl_sampler> sampler(bool interpolates, bool has_zero_border);
  [[nodiscard]] bool has_samplers();
  /// An event that has already completed.
  result<event_ptr> completed_event();

 private:
  driver_context() = default;

  void unmap_now(cl_mem buffer, void* at);

  const device_facts* device_ = nullptr;
  owned<cl_context, clReleaseContext> context_;
  /// For commands that wait for nothing, and so must not stand behind the user's work.
  owned<cl_command_queue, clReleaseCommandQueue> service_;
  /// Held until each such command has ended: NVIDIA's driver has crashed in programs whose threads shared this queue.
  std::mutex service_guard_;
  std::mutex sampler_guard_;
  std::array<owned<cl_sampler, clReleaseSampler>, 4> samplers_;
  std::shared_ptr<command_log> log_;
  std::mutex ordering_;
  std::mutex foreign_guard_;
  verdict_ptr foreign_;
  std::atomic<bool> may_skip_ = false;
};

using driver_context_ptr = std::shared_ptr<driver_context>;

/// The size of a buffer that the user made in `context`.
struct foreign_buffer {
  owned_buffer handle;
  std::size_t bytes;
  bool aligned;  ///< False if it lies in the user's memory, which the device may use where it is.
};

result<foreign_buffer> share_buffer(cl_mem buffer, const driver_context& context);

/// `buffer` may be a sub-buffer itself. The origin has the device's alignment. Null on failure.
owned_buffer sub_buffer(cl_mem buffer, std::size_t origin, std::size_t bytes, cl_int& status);

}  // namespace volley::detail
