#include "runtime/exit.hpp"

#include <atomic>
#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <utility>

#include "runtime/background.hpp"
#include "runtime/kernel_cache.hpp"
#include "runtime/lifetime.hpp"
#include "runtime/system.hpp"

namespace volley::detail {
namespace {

/// Handlers cannot be taken back. A compiler has made its static objects long before this many are registered.
constexpr std::size_t most_handlers = 16384;

struct exit_state {
  std::mutex guard;
  /// Keeps a fork from coming inside `atexit`, whose lock the child would need for its own exit.
  std::mutex registering;
  /// A queue may be adopted again before its earlier adoption is forgotten.
  std::multimap<cl_command_queue, cl_context> queues;

  std::condition_variable compiler_left;
  std::size_t compiler_users = 0;
  bool compiler_is_closed = false;
  std::atomic<bool> has_kept_programs = false;
  std::atomic<std::size_t> handlers = 0;
};

exit_state& the_exit() {
  static auto& only = *new exit_state;  // Static objects make calls during exit.
  return only;
}

void drain() {
  if (background::stopped()) return;
  const auto no_releases = hold_releases();
  std::unique_lock lock(the_exit().guard);
  const auto queues = the_exit().queues;
  lock.unlock();
  for (const auto& [queue, context] : queues) {
    if (!foreign_events_outstanding(context)) clFinish(queue);
  }
}

void close_compiler() {
  if (background::stopped()) return;
  exit_state& all = the_exit();
  if (!all.has_kept_programs.exchange(true)) {
    drain();  // A binary has the code of the launches that came before it.
    kernel_cache::store_waiting();
  }
  std::unique_lock lock(all.guard);
  if (std::exchange(all.compiler_is_closed, true)) return;
  all.compiler_left.wait(lock, [&] { return all.compiler_users == 0; });
  lock.unlock();
  drain();
}

/// Windows destroys a driver's static objects after all of the program's handlers. There, adding a handler would also
/// block while the exit waits for the thread that adds it.
bool may_add_handlers() { return !is_windows && the_exit().handlers < most_handlers; }

/// Has the compiler closed before the static objects that it has made so far are destroyed.
void get_ahead_of_compiler() {
  const std::scoped_lock lock(the_exit().registering);
  if (may_add_handlers()) {
    ++the_exit().handlers;
    at_exit(close_compiler);
  }
}

void keep_ahead_until(std::function<bool()> has_ended) {
  if (!may_add_handlers()) return;
  background::when(
      [has_ended = std::move(has_ended)] {
        const bool ended = has_ended();
        get_ahead_of_compiler();
        return ended;
      },
      [] {});
}

// The main thread's thread-local objects are destroyed before all static ones. This one also keeps a plug-in that
// contains the library loaded while the library's threads run.
[[maybe_unused]] const bool drains_with_main_thread = [] {
  thread_local const drain_when_thread_exits guard;
  return true;
}();

}  // namespace

void drain_at_exit(cl_context context, cl_command_queue queue) {
  // Registered after the driver has loaded, so that they run before the driver's own handlers.
  [[maybe_unused]] static const bool registered = [] {
    on_fork(nullptr, nullptr, background::abandon_in_child);
    constexpr auto unlock = [] { the_exit().registering.unlock(); };
    on_fork([] { the_exit().registering.lock(); }, unlock, unlock);
    at_exit([] {
      close_compiler();
      drain();
      background::stop();
    });
    return true;
  }();
  const std::scoped_lock lock(the_exit().guard);
  the_exit().queues.emplace(queue, context);
}

void forget_queue(cl_command_queue queue) {
  const std::scoped_lock lock(the_exit().guard);
  the_exit().queues.erase(the_exit().queues.find(queue));
}

drain_when_thread_exits::~drain_when_thread_exits() {
  if (!is_windows && is_armed) drain();
}

compiler_use::compiler_use() {
  exit_state& all = the_exit();
  const std::scoped_lock lock(all.guard);
  is_allowed_ = !all.compiler_is_closed;
  if (!is_allowed_ || all.compiler_users++ != 0) return;
  keep_ahead_until([&all] {
    const std::scoped_lock looking(all.guard);
    return all.compiler_users == 0;
  });
}

compiler_use::~compiler_use() {
  if (!is_allowed_) return;
  get_ahead_of_compiler();
  const std::scoped_lock lock(the_exit().guard);
  --the_exit().compiler_users;
  the_exit().compiler_left.notify_all();
}

error compiler_use::refusal() const {
  if (is_allowed_) return {};
  return {errc::unsupported, "the program is exiting, and the driver can compile no new kernel: call before main ends"};
}

void compiler_use::goes_on_until(event_ptr launch) {
  keep_ahead_until([launch = std::move(launch)] { return launch->ended(); });
}

}  // namespace volley::detail
