#include "runtime/driver_queue.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "runtime/background.hpp"
#include "runtime/exit.hpp"
#include "runtime/quirks.hpp"
#include "runtime/recycled.hpp"
#include "runtime/skipped_commands.hpp"
#include "runtime/status.hpp"
#include "runtime/timeline.hpp"
#include "runtime/verdict.hpp"

namespace volley::detail {

namespace {

/// Whether an earlier command has failed, without which this one would run on garbage.
bool lacks_premise(const command_order& order) {
  return (*order.last && (*order.last)->failed()) || std::ranges::any_of(order.uses, [](const buffer_use& use) {
           return use.is_trusted && !use.writes && use.of->writer && use.of->writer->failed();
         });
}

error stranded_queue() {
  return {errc::device_lost,
          "the driver has lost this queue, since an event that it waited for failed: make a new one"};
}

}  // namespace

driver_queue::driver_queue(driver_context_ptr context, cl_command_queue handle)
    : context_(std::move(context)), handle_(handle) {
  static std::atomic<queue_id> last_id = 0;
  id_ = ++last_id;
  cl_command_queue_properties properties = 0;
  clGetCommandQueueInfo(handle, CL_QUEUE_PROPERTIES, sizeof properties, &properties, nullptr);
  in_order_ = (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
  is_profiled_ = (properties & CL_QUEUE_PROFILING_ENABLE) != 0 || timeline::enabled();
  is_logged_ = context_->log() != nullptr;
  needs_every_event_ = !in_order_ || is_profiled_ || is_logged_;
  prefers_markers_ = in_order_ && !is_profiled_ && prefers_markers(context_->device());
  compiles_at_launch_ = compiles_at_launch(context_->device());
  timeline::name_queue(id_, context_->device().name);
  drain_at_exit(context_->native(), handle);
}

result<std::unique_ptr<driver_queue>> driver_queue::create(driver_context_ptr context, bool out_of_order,
                                                           bool profiling) {
  cl_command_queue_properties properties = profiling || timeline::enabled() ? CL_QUEUE_PROFILING_ENABLE : 0;
  // Out of order is a permission, so a device without it runs the same programs.
  if (out_of_order && context->device().has_out_of_order_queues && !crashes_out_of_order(context->device()))
    properties |= CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
  cl_int status = CL_SUCCESS;
  cl_command_queue handle = clCreateCommandQueue(context->native(), context->device().id, properties, &status);
  if (status != CL_SUCCESS) return driver_error(status, "create a queue");
  return std::unique_ptr<driver_queue>(new driver_queue(std::move(context), handle));
}

std::unique_ptr<driver_queue> driver_queue::share(driver_context_ptr context, cl_command_queue queue) {
  clRetainCommandQueue(queue);
  return std::unique_ptr<driver_queue>(new driver_queue(std::move(context), queue));
}

driver_queue::~driver_queue() {
  if (background::stopped() || stranded_) return;
  // The queue stays known until its work is done, so that the program's exit still waits for that.
  cl_event marker = nullptr;
  const bool marked = clEnqueueMarkerWithWaitList(handle_, 0, nullptr, &marker) == CL_SUCCESS;
  clFlush(handle_);
  const event_ptr end = marked ? std::make_shared<const event>(marker, id_) : nullptr;
  if (end && context_->may_skip()) protect_from_skipping(context_->device(), end);
  // PoCL's commands do not keep their samplers alive.
  const driver_context_ptr kept = context_->has_samplers() ? context_ : nullptr;
  background::when([end, kept] { return !end || end->ended(); },
                   [handle = handle_] {
                     release_later([handle] {
                       forget_queue(handle);
                       clReleaseCommandQueue(handle);
                     });
                   });
}

void driver_queue::add_reader(history& buffer, const event_ptr& reader) const {
  auto& readers = buffer.readers;
  if (in_order_ && readers.size() == 1 && readers.front()->queue() == id_) {
    readers.front() = reader;
    return;
  }
  // Asking the driver costs time, so ended readers are only dropped when the list has doubled.
  const bool sweep = readers.size() >= 8 && readers.size() == readers.capacity();
  const auto gone = std::ranges::remove_if(
      readers.begin(), in_order_ || sweep ? readers.end() : readers.begin(),
      [&](const event_ptr& earlier) { return (in_order_ && earlier->queue() == id_) || (sweep && earlier->ended()); });
  readers.erase(gone.begin(), gone.end());
  if (sweep) readers.reserve(2 * readers.size());
  readers.push_back(reader);
}

[[gnu::noinline]] result<event_ptr> driver_queue::guard(cl_event handle, std::span<const cl_event> waits,
                                                        const command_order& order, bool may_be_skipped) {
  // The foreign event may have failed since `enqueue` looked.
  const auto made = std::make_shared<event>(handle, id_, may_be_skipped && lacks_premise(order),
                                            in_order_ && !may_be_skipped ? ++commands_ : 0);
  if (const auto& log = context_->log())
    made->follow(log, log->add(handle, id_, in_order_, context_->foreign_events()));
  event_ptr command = made;
  if (!may_be_skipped) return command;
  if (!is_stranded(context_->device(), *command, waits)) {
    protect_from_skipping(context_->device(), command);
    return command;
  }
  stranded_ = true;
  forget_queue(handle_);
  return stranded_queue();
}

template <class Command>
error driver_queue::enqueue(const char* action, const command_order& order, Command command) {
  const std::scoped_lock lock(context_->ordering());
  boost::container::small_vector<cl_event, 8> waits;
  const auto follow = [&](const event_ptr& earlier) {
    // Leaving out ended events also leaves out failed ones, on which PoCL would wait for ever.
    if (earlier && (!in_order_ || earlier->queue() != id_) && !earlier->ended()) waits.push_back(earlier->native());
  };
  follow(*order.last);
  for (const buffer_use& use : order.uses) {
    follow(use.of->writer);
    if (use.writes) std::ranges::for_each(use.of->readers, follow);
  }
  if (waits.size() > 1) {
    std::ranges::sort(waits);
    waits.erase(std::ranges::unique(waits).begin(), waits.end());
  }

  if (stranded_) return stranded_queue();
  // Barriers are enqueued under the lock too, so a command cannot come to stand behind one unnoticed.
  const bool may_be_skipped = context_->may_skip();
  if (may_be_skipped && lacks_premise(order))
    return {errc::device_lost, "the driver skipped earlier work, behind an event given to enqueue_wait that failed"};
  if (is_logged_ && context_->log()->known_failure()) return context_->log()->known_failure();
  cl_event handle = nullptr;
  const bool needs_event = !order.is_followed || needs_every_event_ || may_be_skipped;
  const cl_int status = command(static_cast<cl_uint>(waits.size()), waits.empty() ? nullptr : waits.data(),
                                needs_event ? &handle : nullptr);
  if (status != CL_SUCCESS) return driver_error(status, action);

  unflushed_.store(true, std::memory_order_release);
  if (!needs_event) return {};
  if (may_be_skipped || is_logged_) {
    const result<event_ptr> guarded = guard(handle, {waits.data(), waits.size()}, order, may_be_skipped);
    if (!guarded) return guarded.error();
    *order.last = *guarded;
  } else {
    *order.last = make_recycled<event>(handle, id_, false, in_order_ ? ++commands_ : 0);
  }
  for (const buffer_use& use : order.uses) {
    if (use.writes) {
      use.of->writer = *order.last;
      use.of->readers.clear();
    } else if (use.of->writer != *order.last) {
      add_reader(*use.of, *order.last);
    }
  }
  return {};
}

[[gnu::flatten]] error driver_queue::launch(const driver_kernel& kernel, const std::function<cl_int()>& set_arguments,
                                            const nd_range& grid, const command_order& order) {
  const std::size_t variant = compiles_at_launch_ ? launch_variant(grid) : 0;
  if (variant == kernel.latest_variant) return launch_now(kernel, set_arguments, grid, order);
  std::unique_lock lock(context_->ordering());
  const bool is_compiled = std::ranges::find(kernel.variants, variant) != kernel.variants.end();
  lock.unlock();
  if (is_compiled) {
    kernel.latest_variant = variant;
    return launch_now(kernel, set_arguments, grid, order);
  }

  const compiler_use compiler;
  if (error refusal = compiler.refusal()) return refusal;
  if (error refusal = launch_now(kernel, set_arguments, grid, {order.uses, order.last})) return refusal;
  compiler_use::goes_on_until(*order.last);
  lock.lock();
  kernel.variants.push_back(variant);
  return {};
}

error driver_queue::launch_now(const driver_kernel& kernel, const std::function<cl_int()>& set_arguments,
                               const nd_range& grid, const command_order& order) {
  std::optional<timeline::command> traced;
  const auto& work_items = grid.work_items.along;
  if (is_profiled_) traced.emplace(*order.last, kernel.handle.get(), work_items[0] * work_items[1] * work_items[2]);
  return enqueue("launch a kernel", order, [&](cl_uint number, const cl_event* waits, cl_event* done) {
    if (const cl_int status = set_arguments(); status != CL_SUCCESS) return status;
    const bool adds_marker = done != nullptr && prefers_markers_ && !context_->may_skip();
    const cl_int status = clEnqueueNDRangeKernel(
        handle_, kernel.handle.get(), grid.work_items.axes, nullptr, work_items.data(),
        grid.group.axes != 0 ? grid.group.along.data() : nullptr, number, waits, adds_marker ? nullptr : done);
    if (status != CL_SUCCESS || !adds_marker || clEnqueueMarkerWithWaitList(handle_, 0, nullptr, done) == CL_SUCCESS)
      return status;
    // The kernel runs, so this must not pass for a refusal. With no event, its buffers are only safe once it has ended.
    clFinish(handle_);
    return CL_INVALID_COMMAND_QUEUE;
  });
}

error driver_queue::upload(cl_mem to, std::size_t offset, const void* from, std::size_t bytes,
                           const command_order& order) {
  const timeline::command traced(*order.last, "copy to the device", bytes);
  return enqueue("copy to the device", order, [&](cl_uint number, const cl_event* waits, cl_event* done) {
    return clEnqueueWriteBuffer(handle_, to, CL_FALSE, offset, bytes, from, number, waits, done);
  });
}

error driver_queue::download(void* to, cl_mem from, std::size_t offset, std::size_t bytes, const command_order& order) {
  const timeline::command traced(*order.last, "copy from the device", bytes);
  return enqueue("copy from the device", order, [&](cl_uint number, const cl_event* waits, cl_event* done) {
    return clEnqueueReadBuffer(handle_, from, CL_FALSE, offset, bytes, to, number, waits, done);
  });
}

error driver_queue::copy_image(cl_mem image, const image_layout& layout, cl_mem buffer, bool to_image,
                               const command_order& order) {
  const std::array<std::size_t, 3> origin{};
  const std::array<std::size_t, 3> region{layout.width, layout.height, layout.layers()};
  return enqueue("copy an image", order, [&](cl_uint number, const cl_event* waits, cl_event* done) {
    return to_image ? clEnqueueCopyBufferToImage(handle_, buffer, image, 0, origin.data(), region.data(), number, waits,
                                                 done)
                    : clEnqueueCopyImageToBuffer(handle_, image, buffer, origin.data(), region.data(), 0, number, waits,
                                                 done);
  });
}

error driver_queue::zero(cl_mem buffer, std::size_t bytes, const command_order& order) {
  const timeline::command traced(*order.last, "clear a buffer", bytes);
  return enqueue("clear a buffer", order, [&](cl_uint number, const cl_event* waits, cl_event* done) {
    const cl_uint pattern = 0;
    return clEnqueueFillBuffer(handle_, buffer, &pattern, sizeof pattern, 0, bytes, number, waits, done);
  });
}

error driver_queue::marker(std::span<const event_ptr> after, event_ptr& done) {
  std::vector<history> writers;
  std::vector<buffer_use> uses;
  writers.reserve(after.size());
  for (const event_ptr& earlier : after) uses.push_back({&writers.emplace_back(history{earlier, {}}), false});
  return marker({uses, &done});
}

error driver_queue::marker(const command_order& order) {
  return enqueue("enqueue a marker", order, [&](cl_uint number, const cl_event* waits, cl_event* handle) {
    return clEnqueueMarkerWithWaitList(handle_, number, waits, handle);
  });
}

result<verdict_ptr> driver_queue::wait_for(cl_event foreign) {
  cl_context owner = nullptr;
  if (foreign == nullptr ||
      clGetEventInfo(foreign, CL_EVENT_CONTEXT, sizeof(cl_context), static_cast<void*>(&owner), nullptr) !=
          CL_SUCCESS ||
      owner != context_->native()) {
    return error(errc::invalid_argument, "the handle is not an event of the queue's context");
  }
  const event_ptr shared = foreign_event(foreign);
  auto outcome = std::make_shared<verdict>(std::initializer_list<verdict_ptr>{}, shared, nullptr);
  settle_in_background(outcome);
  if (shared->ended()) return outcome;
  note_foreign_event(context_->native(), shared);
  context_->add_foreign_event(outcome);
  history awaited{shared, {}};
  const buffer_use use{&awaited, false};
  event_ptr barrier;
  const error refusal =
      enqueue("wait for an event", {{&use, 1}, &barrier}, [&](cl_uint number, const cl_event* waits, cl_event* done) {
        return clEnqueueBarrierWithWaitList(handle_, number, waits, done);
      });
  if (refusal) return refusal;
  return outcome;
}

void driver_queue::flush() {
  if (unflushed_.exchange(false)) clFlush(handle_);
}

error driver_queue::finish() {
  if (stranded_) return stranded_queue();
  const background::blocking scope;
  const cl_int status = clFinish(handle_);
  if (status != CL_SUCCESS) return driver_error(status, "finish the queue");
  return is_logged_ ? context_->log()->failure_before() : error();
}

result<queue_home> home_of(cl_command_queue queue) {
  queue_home home{};
  if (queue == nullptr ||
      clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), static_cast<void*>(&home.context), nullptr) !=
          CL_SUCCESS ||
      clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), static_cast<void*>(&home.device), nullptr) !=
          CL_SUCCESS) {
    return error(errc::invalid_argument, "the handle is not an OpenCL queue");
  }
  return home;
}

}  // namespace volley::detail
