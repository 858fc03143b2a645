#pragma once

#include <cstddef>
#include <span>

#include <volley/detail/core/nd_range.hpp>

#include "runtime/driver_image.hpp"
#include "runtime/driver_program.hpp"
#include "runtime/history.hpp"

namespace volley::detail {

struct buffer_use {
  history* of;
  bool writes;
  /// It may hold sizes or offsets that a kernel trusts, so the command must not run if they were never written.
  bool is_trusted = false;
};

/// Where a command stands: after `*last`, which it then replaces, and after the conflicting uses of its buffers.
struct command_order {
  std::span<const buffer_use> uses;
  event_ptr* last;
  /// A later command is sure to come with all of `uses`, so this one can do without an event, which takes a fifth of
  /// a launch's time on NVIDIA.
  bool is_followed = false;
};

/// An OpenCL queue whose commands behave as if run in program order. None of them waits.
class driver_queue {
 public:
  static result<std::unique_ptr<driver_queue>> create(driver_context_ptr context, bool out_of_order, bool profiling);
  /// Shares a queue that the user owns.
  static std::unique_ptr<driver_queue> share(driver_context_ptr context, cl_command_queue queue);

  driver_queue(const driver_queue&) = delete;
  driver_queue& operator=(const driver_queue&) = delete;
  ~driver_queue();

  [[nodiscard]] cl_command_queue native() const { return handle_; }
  [[nodiscard]] queue_id id() const { return id_; }

  error launch(const driver_kernel& kernel, const std::function<cl_int()>& set_arguments, const nd_range& grid,
               const command_order& order);
  error upload(cl_mem to, std::size_t offset, const void* from, std::size_t bytes, const command_order& order);
  error download(void* to, cl_mem from, std::size_t offset, std::size_t bytes, const command_order& order);
  /// All of an image, from or to the start of a buffer.
  error copy_image(cl_mem image, const image_layout& layout, cl_mem buffer, bool to_image, const command_order& order);
  /// From the start only: a fill at an offset of 2 GiB breaks NVIDIA's queue. `bytes` is a multiple of 4.
  error zero(cl_mem buffer, std::size_t bytes, const command_order& order);
  /// Does nothing, after the given events of this context.
  error marker(std::span<const event_ptr> after, event_ptr& done);
  /// Does nothing, but takes its place in the histories of `order`.
  error marker(const command_order& order);
  /// Makes all later commands wait for an event of the user's, and gives that event's verdict.
  result<verdict_ptr> wait_for(cl_event foreign);

  /// Other queues may wait for this one's events only after it.
  void flush();
  /// Waits.
  error finish();

 private:
  driver_queue(driver_context_ptr context, cl_command_queue handle);

  error launch_now(const driver_kernel& kernel, const std::function<cl_int()>& set_arguments, const nd_range& grid,
                   const command_order& order);
  template <class Command>
  error enqueue(const char* action, const command_order& order, Command command);
  /// For a command that the driver may skip, or fail alone.
  result<event_ptr> guard(cl_event handle, std::span<const cl_event> waits, const command_order& order,
                          bool may_be_skipped);
  void add_reader(history& buffer, const event_ptr& reader) const;

  driver_context_ptr context_;
  cl_command_queue handle_;
  queue_id id_;
  bool in_order_ = true;
  bool is_profiled_ = false;
  bool is_logged_ = false;
  bool needs_every_event_ = false;
  bool prefers_markers_ = false;
  bool compiles_at_launch_ = false;
  std::uint64_t commands_ = 0;
  std::atomic<bool> unflushed_ = false;
  /// A command in it will never end.
  std::atomic<bool> stranded_ = false;
};

struct queue_home {
  cl_context context;
  cl_device_id device;
};

result<queue_home> home_of(cl_command_queue queue);

}  // namespace volley::detail
