#include "core/adoption.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <utility>

#include <volley/core/command_queue.hpp>
#include <volley/detail/core/foreign.hpp>

#include "runtime/background.hpp"
#include "runtime/user_buffer.hpp"

namespace volley::detail {

namespace {

struct known_buffer {
  known_buffer() = default;
  known_buffer(const known_buffer&) = delete;
  known_buffer& operator=(const known_buffer&) = delete;
  ~known_buffer() {
    if (kept) [[maybe_unused]]
      cl_mem unowned = kept->memory()->buffer.release();
  }

  /// Holds a reference to the buffer.
  std::weak_ptr<storage> in_use;
  /// Of a buffer of the user's: the same storage between uses. It holds no reference, or the buffer would never go.
  storage_ptr kept;
};

/// The deleter of one adopter's pointer to a storage that others, on any thread, may have adopted too.
struct adopter {
  void operator()(storage* /*unowned*/) { shared.reset(); }

  storage_ptr shared;
  std::weak_ptr<holding> holder = {};
};

storage_ptr for_one_adopter(const storage_ptr& shared) { return {shared.get(), adopter{shared}}; }

struct buffer_registry {
  std::mutex guard;
  /// Each device of an OpenCL context has a `driver_context` of its own.
  std::map<cl_mem, std::map<const driver_context*, known_buffer>> known;
  std::size_t tidy_at = 0;

  static buffer_registry& all() {
    static auto& only = *new buffer_registry;  // The user's static objects release buffers during exit.
    return only;
  }
};

void CL_CALLBACK forget_buffer(cl_mem buffer, void* /*unused*/) {
  buffer_registry& all = buffer_registry::all();
  const std::scoped_lock lock(all.guard);
  // Letting go of a history calls the driver, which a callback must not.
  background::post([gone = std::make_shared<decltype(all.known)::node_type>(all.known.extract(buffer))] {});
}

}  // namespace

result<storage_ptr> adopt_buffer(const context_ptr& context, cl_mem buffer) {
  if (context->failure) return context->failure;
  buffer_registry& all = buffer_registry::all();
  const std::scoped_lock lock(all.guard);
  known_buffer& entry = all.known[buffer][context->driver.get()];
  if (const storage_ptr alive = entry.in_use.lock()) return for_one_adopter(alive);

  result<foreign_buffer> shared = share_buffer(buffer, *context->driver);
  if (!shared) return shared.error();
  if (!entry.kept) {
    if (error failure = on_destruction(buffer, forget_buffer)) return failure;
    // Through the whole state, so that the context's kernels last as long as the buffer.
    entry.kept =
        storage::adopt({context, context->driver.get()}, {owned_buffer(buffer), shared->bytes, shared->aligned});
  }
  const storage_ptr lease(std::make_shared<owned_buffer>(std::move(shared->handle)), entry.kept.get());
  entry.in_use = lease;
  return for_one_adopter(lease);
}

std::weak_ptr<holding>& holder_of(const storage_ptr& memory) {
  auto* const own = std::get_deleter<adopter>(memory);
  return own != nullptr ? own->holder : memory->holder;
}

void disclose(const storage_ptr& memory) {
  buffer_registry& all = buffer_registry::all();
  const std::scoped_lock lock(all.guard);
  if (all.known.size() >= all.tidy_at) {
    const auto is_gone = [](const auto& use) { return !use.second.kept && use.second.in_use.expired(); };
    std::erase_if(all.known, [&](const auto& entry) { return std::ranges::all_of(entry.second, is_gone); });
    all.tidy_at = 2 * all.known.size() + 16;
  }
  std::weak_ptr<storage>& known = all.known[memory->buffer()][memory->context()].in_use;
  if (known.expired()) known = memory;
}

sequence foreign_sequence(const type& element, cl_mem buffer) {
  if (buffer == nullptr) return array_over(element, nullptr, 0);
  const result<storage_ptr> memory = home_of(buffer).and_then(
      [&](const queue_home& home) { return adopt_buffer(shared_context(home.context, home.device), buffer); });
  if (!memory) return failed_sequence(element, memory.error());
  return array_over(element, *memory, (*memory)->memory()->bytes / element.size);
}

queue_ptr foreign_queue(cl_command_queue queue) {
  struct recent_queues {
    std::mutex guard;
    std::array<queue_ptr, 8> newest_first;
  };
  static auto& recent = *new recent_queues;  // The driver may be gone by the time that static objects are destroyed.
  queue_ptr adopted = inside::state(adopt(queue));
  queue_ptr dropped;  // Its end flushes it, which no lock may be held across.
  const std::scoped_lock lock(recent.guard);
  const auto place = std::find(recent.newest_first.begin(), recent.newest_first.end() - 1, adopted);
  std::rotate(recent.newest_first.begin(), place, place + 1);
  dropped = std::exchange(recent.newest_first.front(), adopted);
  return adopted;
}

}  // namespace volley::detail
