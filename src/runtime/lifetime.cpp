#include "runtime/lifetime.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "runtime/background.hpp"

namespace volley::detail {

namespace {

struct ledger {
  std::mutex guard;
  std::vector<std::function<void()>> releases;
  bool release_scheduled = false;
  std::vector<std::pair<cl_context, event_ptr>> foreign_events;
  /// A queue may be adopted again before its earlier adoption is forgotten.
  std::multimap<cl_command_queue, cl_context> queues;

  /// Held while releases run, so that whoever needs their memory can wait for them.
  std::mutex releasing;

  /// Needs `guard`.
  bool held() {
    std::erase_if(foreign_events, [](const auto& entry) { return entry.second->ended(); });
    return !foreign_events.empty();
  }
};

ledger& the_ledger() {
  static auto& only = *new ledger;  // Static containers release their memory during exit.
  return only;
}

void schedule_releases() {
  background::when([] { return !foreign_events_outstanding(); },
                   [] {
                     {
                       const std::scoped_lock lock(the_ledger().guard);
                       the_ledger().release_scheduled = false;
                     }
                     if (!release_now()) schedule_releases();
                   });
}

void drain() {
  ledger& all = the_ledger();
  if (background::stopped()) return;
  const std::scoped_lock no_releases(all.releasing);
  std::unique_lock lock(all.guard);
  all.held();
  auto runnable = all.queues;
  for (const auto& foreign : all.foreign_events) {
    std::erase_if(runnable, [&](const auto& queue) { return queue.second == foreign.first; });
  }
  lock.unlock();
  for (const auto& queue : runnable) clFinish(queue.first);
}

// PoCL compiles a kernel at its first launch, on its own thread, and so creates static objects later than any exit
// handler of ours could be registered. The main thread's thread-local objects are destroyed before all of them. This
// one also keeps a plug-in that contains the library loaded while the library's threads run.
struct drain_when_thread_ends {
  ~drain_when_thread_ends() { drain(); }
};

[[maybe_unused]] const bool drains_with_main_thread = [] {
  thread_local const drain_when_thread_ends guard;
  return true;
}();

}  // namespace

void release_later(std::function<void()> release) {
  ledger& all = the_ledger();
  const std::scoped_lock lock(all.guard);
  all.releases.push_back(std::move(release));
  if (!std::exchange(all.release_scheduled, true)) schedule_releases();
}

bool release_now() {
  ledger& all = the_ledger();
  const std::scoped_lock releasing(all.releasing);
  std::unique_lock lock(all.guard);
  if (all.held() || background::stopped()) return false;
  const auto due = std::exchange(all.releases, {});
  lock.unlock();
  for (const auto& release : due) release();
  return true;
}

void note_foreign_event(cl_context context, event_ptr foreign) {
  ledger& all = the_ledger();
  const std::scoped_lock lock(all.guard);
  all.held();
  all.foreign_events.emplace_back(context, std::move(foreign));
}

bool foreign_events_outstanding() {
  const std::scoped_lock lock(the_ledger().guard);
  return the_ledger().held();
}

void drain_at_exit(cl_context context, cl_command_queue queue) {
  // Registered after the driver has loaded, so that it runs before the driver's own handlers.
  [[maybe_unused]] static const int registered = std::atexit([] {
    drain();
    background::stop();
  });
  const std::scoped_lock lock(the_ledger().guard);
  the_ledger().queues.emplace(queue, context);
}

void forget_queue(cl_command_queue queue) {
  const std::scoped_lock lock(the_ledger().guard);
  the_ledger().queues.erase(the_ledger().queues.find(queue));
}

}  // namespace volley::detail
