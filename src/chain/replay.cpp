#include "chain/replay.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "primitive/map/map.hpp"
#include "primitive/sweep/sweep.hpp"
#include "runtime/background.hpp"
#include "runtime/status.hpp"
#include "runtime/timeline.hpp"
#include "staging/run.hpp"

namespace volley::detail {
namespace {

/// A driver need not start on a long loop before it is flushed.
constexpr std::size_t turns_between_flushes = 16;
/// Each turn that is enqueued in vain costs its launches.
constexpr std::size_t most_turns_unseen = 16;

bool has_user_kernel(const plan& chosen) {
  return std::ranges::any_of(chosen.steps, [](const plan::step& each) { return bool(each.user); });
}

}  // namespace

replay::replay(call& self, schedule& steps, storage_ptr guard)
    : call_(self), state_(self.state()), schedule_(steps), guard_(std::move(guard)) {
  const auto reserve = [&] {
    if (auto taken = schedule_.is_planned ? schedule_.take_scratch(state_) : error(errc::out_of_memory, {}))
      scratch_ = *std::move(taken);
    return scratch_.has_value();
  };
  // Planning anew shows, before anything is written, whether each step will find room.
  if (!reserve()) {
    if (const error failure = schedule_.plan_all(state_)) {
      self.fail(failure);
      return;
    }
    reserve();
  }
  for (const planned_step& each : schedule_.steps) {
    if (!each.chosen) continue;
    if (each.chosen->reports_faults) self.fail(state_.status_buffer().error());
    add_uses(uses_, *each.chosen, *each.bound);
    for (const choices::choice& made : each.chosen->report.made) state_.report.add(made);
    state_.report.fell_back = state_.report.fell_back || each.chosen->report.fell_back;
  }
  for (const storage_ptr& each : scratch_.value_or(std::vector<storage_ptr>())) {
    uses_.push_back({&each->memory()->order, true});
    state_.report.scratch_bytes += each->memory()->bytes;
  }
  if (state_.status) uses_.push_back({&state_.status->memory()->order, true});
  // One use of each buffer, and a write if there is any.
  std::ranges::sort(uses_, {}, [](const buffer_use& each) { return std::pair(each.of, !each.writes); });
  uses_.erase(std::ranges::unique(uses_, {}, &buffer_use::of).begin(), uses_.end());
  commands_.emplace(state_, uses_);
}

bool replay::run(std::size_t turns) {
  while (turns > 0 && !has_stopped_ && !call_.failed() && !schedule_.steps.empty()) {
    const std::size_t outputs = state_.outputs.size();
    std::size_t done = 1;
    for (planned_step& each : schedule_.steps) {
      if (!has_stopped_ && !call_.failed()) done = run_step(each, turns, &each == &schedule_.steps.back());
    }
    // Every turn writes the same.
    if (turns_run_ != 0 && unsettled_.empty())
      state_.outputs.erase(state_.outputs.begin() + static_cast<std::ptrdiff_t>(outputs), state_.outputs.end());
    if (turns_run_ == 0 || ++unflushed_ % turns_between_flushes == 0) state_.driver().flush();
    turns_run_ += done;
    turns -= done;
  }
  if (commands_) commands_->close();
  return !has_stopped_ && !call_.failed();
}

std::size_t replay::run_step(planned_step& step, std::size_t turns_left, bool is_last) {
  const char* const own_name = std::exchange(state_.name, step.job.name);
  if (state_.is_traced) timeline::begin("call", step.job.name);
  const bool is_replayed = step.chosen && scratch_;
  // Only the library's kernels look at the guard.
  const bool must_wait = step.is_guarded && (!is_replayed || has_user_kernel(*step.chosen));
  std::size_t turns = 1;
  if (!must_wait || awaits_guard())
    is_replayed ? void(turns = run_plan(step, turns_left, is_last)) : run_by_itself(step);
  if (state_.is_traced) timeline::end();
  state_.name = own_name;
  if (state_.failure) state_.failure = within(own_name, state_.failure);
  return turns;
}

std::size_t replay::run_plan(planned_step& step, std::size_t turns_left, bool is_last) {
  scratch_list scratch;
  for (const std::size_t place : step.scratch) scratch.push_back((*scratch_)[place]);
  const bool may_repeat =
      step.most_turns > 1 && step.chosen->report.made.front().strategy == std::string_view(one_launch);
  const std::size_t turns = may_repeat ? std::min(turns_left, step.most_turns) : 1;
  if (may_repeat) step.bound->size = turns - 1;
  const submitted done = commands_->enqueue(*step.chosen, *step.bound, scratch, is_last && turns == turns_left);
  if (may_repeat) step.bound->size = 0;
  if (!done.refusal) {
    if (turns_run_ == 0) note_writes(step);
    return turns;
  }
  was_refused = true;
  if (step.is_guarded && !awaits_guard()) return 1;
  commands_->close();
  scratch_.reset();
  resume(state_, *step.described, *step.bound, *step.chosen, std::move(scratch), done, step.job.plan);
  return 1;
}

void replay::run_by_itself(const planned_step& step) {
  commands_->close();
  if (step.job.act) return step.job.act(call_);
  const auto* map = std::any_cast<std::shared_ptr<const map_job>>(&step.job.job);
  if (map != nullptr && is_transfer((*map)->in, (*map)->out)) return transfer(call_, (*map)->in, (*map)->out);
  const std::unique_ptr<outline> described = step.outlined();
  const bool streams = step.job.stream && described->on_host;
  run_outlined(state_, *described, step.job.plan,
               streams ? std::function<void()>([&] { step.job.stream(call_); }) : nullptr);
}

bool replay::awaits_guard() {
  commands_->close();
  const background::blocking scope;
  bool proceeds = false;
  call_.fail(guard_->read_now(&proceeds, sizeof proceeds));
  has_stopped_ = !proceeds;
  if (proceeds) settle_writes([] { return true; });
  return proceeds;
}

void replay::note_writes(const planned_step& step) {
  for (const access& use : step.described->found.accesses()) {
    if (use.writes) guard_ ? unsettled_.push_back(use) : state_.wrote(use);
  }
}

void replay::settle_writes(const std::function<bool()>& have_run) {
  // Only a write that has happened clears a failure mark.
  const auto is_marked = [](const access& use) { return bool(use.memory->failures.under(use.bytes)); };
  if (std::ranges::any_of(unsettled_, is_marked) && !have_run()) unsettled_.clear();
  for (const access& use : std::exchange(unsettled_, {})) state_.wrote(use);
}

void replay::run_while(std::size_t most) {
  const result<storage_ptr> seen = call_.failed() ? state_.failure : state_.allocate(2, purpose::pinned);
  call_.fail(seen.error());
  // The host looks at the guard of one batch while the device works on the next.
  std::array<event_ptr, 2> looks;
  const std::size_t in_one_launch = schedule_.steps.empty() ? 1 : schedule_.steps[0].most_turns;
  for (std::size_t batch = 0, turns = 2; most > 0; ++batch, turns = std::min(2 * turns, most_turns_unseen)) {
    const std::size_t now = std::min(std::max(turns, in_one_launch), most);
    most -= now;
    if (!run(now) || most == 0) return;
    std::byte* const answers = (*seen)->host();
    const std::array<buffer_use, 2> uses{{{&guard_->memory()->order, false}, {&(*seen)->memory()->order, true}}};
    call_.fail(state_.driver().download(answers + batch % 2, guard_->buffer(), 0, 1, {uses, &state_.last}));
    state_.driver().flush();
    looks.at(batch % 2) = state_.last;
    if (batch == 0 || call_.failed()) continue;
    call_.fail(looks.at(1 - batch % 2)->wait());
    if (answers[1 - batch % 2] == std::byte{0}) return;
  }
}

}  // namespace volley::detail
