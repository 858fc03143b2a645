#include "runtime/lifetime.hpp"

#include <algorithm>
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

}  // namespace

void release_later(std::function<void()> release) {
  if (background::stopped()) return;
  ledger& all = the_ledger();
  const std::scoped_lock lock(all.guard);
  all.releases.push_back(std::move(release));
  if (!std::exchange(all.release_scheduled, true)) schedule_releases();
}

std::unique_lock<std::mutex> hold_releases() { return std::unique_lock(the_ledger().releasing); }

bool release_now() {
  ledger& all = the_ledger();
  const auto releasing = hold_releases();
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

bool foreign_events_outstanding(cl_context context) {
  ledger& all = the_ledger();
  const std::scoped_lock lock(all.guard);
  return all.held() && (context == nullptr || std::ranges::any_of(all.foreign_events, [&](const auto& entry) {
                          return entry.first == context;
                        }));
}

}  // namespace volley::detail
