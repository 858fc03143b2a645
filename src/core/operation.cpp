#include <algorithm>
#include <chrono>
#include <condition_variable>

#include "core/call_state.hpp"
#include "core/recording.hpp"
#include "runtime/background.hpp"
#include "runtime/system.hpp"

namespace volley::detail {

namespace {

/// Guards every operation's `followers`.
std::mutex& followers_guard() {
  static auto& only = *new std::mutex;  // Continuations may end during exit.
  return only;
}

/// Tells of the end of any host operation. See `latch` for why `awaits_host` is not waited on.
std::condition_variable& host_work_ended() {
  static auto& only = *new std::condition_variable;
  return only;
}

bool needs_no_wait(operation& work) {
  return work.awaits_host == 0 && std::ranges::all_of(work.events, &event::ended) &&
         (!work.outcome || work.outcome->ready());
}

// A join may be joined again without end, so it keeps nothing of its parts that it can do without.

void add_event(operation& join, const event_ptr& command) {
  constexpr std::size_t few = 8;
  auto& events = join.events;
  for (event_ptr& known : std::span(events.data(), std::min(events.size(), few))) {
    if (command->implies(*known)) known = command;
    if (known->implies(*command)) return;
  }
  if (events.size() < few || !command->ended() || (events.size() == few && command->failed()))
    events.push_back(command);
}

void add_refused(operation& join, const operation_ptr& part) {
  constexpr std::size_t most = 64;
  if (join.refused_parts.size() < most && std::ranges::find(join.refused_parts, part) == join.refused_parts.end())
    join.refused_parts.push_back(part);
}

}  // namespace

error await(operation& work) {
  if (error refusal = recording::refuse("a wait", "use the future as an operand, or return it from the body"))
    return refusal;
  if (work.is_recorded) return work.outcome ? work.outcome->failure() : used_outside_body();
  if (other_threads_were_killed())
    return {errc::unsupported, "the program is exiting, and the driver's threads are gone: wait before main ends"};
  if (work.awaits_host != 0) {
    if (background::stopped())
      return {errc::continuation_failed, "then: the program began to exit before the continuation had run"};
    const background::blocking scope;
    std::unique_lock lock(followers_guard());
    host_work_ended().wait(lock, [&] { return work.awaits_host == 0; });
  }
  error lost;
  for (const event_ptr& command : work.events) {
    if (const error failure = command->wait(); !lost) lost = failure;
  }
  const error judged = work.outcome ? work.outcome->settle() : error();
  return judged ? judged : lost;
}

bool has_ended(operation& work) {
  if (recording::live != nullptr) return await(work), true;
  const bool ended = needs_no_wait(work);
  // Whoever hears "ready" may read borrowed memory.
  if (ended && work.outcome) work.outcome->settle();
  return ended;
}

// OpenCL has no timed wait.
bool ends_within(operation& work, std::chrono::duration<double> patience) {
  using seconds = std::chrono::duration<double>;
  const background::blocking scope;
  const auto start = std::chrono::steady_clock::now();
  while (!has_ended(work)) {
    const seconds waited = std::chrono::steady_clock::now() - start;
    if (waited >= patience) return false;
    sleep_briefly(std::min({waited / 8, patience - waited, seconds(0.001)}));
  }
  return true;
}

cl_event event_of(operation& work) {
  if (work.events.size() == 1) return work.events.front()->native();
  if (!work.queue || work.queue->failure) return nullptr;
  std::call_once(work.summarised, [&] {
    if (work.events.empty()) {
      work.summary = work.queue->context->driver->completed_event().value_or(nullptr);
    } else if (!work.queue->driver->marker({work.events.data(), work.events.size()}, work.summary)) {
      work.queue->driver->flush();
    }
  });
  return work.summary ? work.summary->native() : nullptr;
}

call_report report_of(const operation& work) {
  call_report told{"", work.report.fell_back, work.report.scratch_bytes};
  for (const choices::choice& each : work.report.made)
    told.strategy += (told.strategy.empty() ? "" : ", ") + each.describe();
  if (told.strategy.empty()) told.strategy = "none";
  return told;
}

const verdict_ptr& verdict_of(const operation& work) { return work.outcome; }
const queue_ptr& queue_of(const operation& work) { return work.queue; }

error take_over(operation& work) {
  for (const operation_ptr& part : work.refused_parts) part->outcome->dismissed = true;
  if (!work.refused) return work.refused_parts.empty() ? error() : work.refused_parts.front()->outcome->failure();
  work.outcome->dismissed = true;
  return work.outcome->failure();
}

operation_ptr no_operation() {
  auto none = std::make_shared<operation>();
  none->outcome = failed_verdict({errc::invalid_argument, "the future belongs to no call"});
  return none;
}

operation_ptr joined(std::initializer_list<operation_ptr> parts) {
  auto all = std::make_shared<operation>();
  for (const operation_ptr& part : parts) {
    if (!all->queue) all->queue = part->queue;
    all->is_recorded = all->is_recorded || part->is_recorded;
    for (const event_ptr& command : part->events) add_event(*all, command);
    if (part->refused) add_refused(*all, part);
    for (const operation_ptr& inner : part->refused_parts) add_refused(*all, inner);
    all->outcome = both(all->outcome, part->outcome);
    for (const choices::choice& each : part->report.made) all->report.add(each);
    all->report.fell_back = all->report.fell_back || part->report.fell_back;
    all->report.scratch_bytes = std::max(all->report.scratch_bytes, part->report.scratch_bytes);
  }
  std::ranges::sort(all->events);
  all->events.erase(std::ranges::unique(all->events).begin(), all->events.end());
  if (all->outcome) settle_in_background(all->outcome);
  return all;
}

void after(const operation_ptr& work, std::function<void()> job) {
  recording::refuse("`then`", "call it on the future of a run");
  if (const std::scoped_lock lock(followers_guard()); work->awaits_host != 0)
    return work->followers.push_back(std::move(job));
  if (work->events.empty() && !work->outcome) return background::post(std::move(job));
  background::when([work] { return needs_no_wait(*work); }, std::move(job));
}

operation_ptr host_operation() {
  auto work = std::make_shared<operation>();
  work->awaits_host = 1;
  return work;
}

void complete(operation& work) {
  std::unique_lock lock(followers_guard());
  work.awaits_host = 0;
  auto due = std::exchange(work.followers, {});
  lock.unlock();
  host_work_ended().notify_all();
  for (auto& job : due) background::post(std::move(job));
}

const void* host_data(const sequence& snapshot) {
  const storage_ptr& memory = snapshot.array()->memory();
  return memory ? memory->host() : nullptr;
}

}  // namespace volley::detail
