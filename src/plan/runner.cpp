#include "plan/runner.hpp"

#include <algorithm>

#include "plan/submission.hpp"

namespace volley::detail {

namespace {

/// Enough for every shape of every family to be refused in several kernels.
constexpr std::size_t most_plans = 32;

/// Whether the first `done` steps have changed something that a new plan would need as it was.
bool has_spoilt_input(const plan_state& state, std::size_t done) {
  const auto is_scratch = [&](const storage_ptr& memory) {
    return std::ranges::find(state.held, memory, &plan_state::holding::memory) != state.held.end();
  };
  const auto is_read = [&](const access& write) {
    return std::ranges::any_of(state.steps, [&](const step& each) {
      return each.built && std::ranges::any_of(each.built->found.accesses, [&](const access& use) {
               return !use.writes && use.memory == write.memory && use.bytes.overlaps(write.bytes);
             });
    });
  };
  return std::ranges::any_of(std::span(state.steps.data(), done), [&](const step& each) {
    return each.stores && std::ranges::any_of(each.built->found.accesses, [&](const access& use) {
             return use.writes && !is_scratch(use.memory) && is_read(use);
           });
  });
}

void report(call_state& self, const plan_state& state) {
  for (const choices::choice& each : state.report.made) {
    const std::size_t known = self.report.made.size();
    self.report.add(each);
    if (self.context().logs && self.report.made.size() != known)
      self.log("chose " + each.describe() + ", with " + std::to_string(state.scratch_bytes()) + " bytes of scratch");
  }
  self.report.fell_back = self.report.fell_back || state.report.fell_back;
  self.report.scratch_bytes = std::max(self.report.scratch_bytes, self.temporary_bytes + state.scratch_bytes());
}

/// What the plans of one primitive have run into, and so how the next is to differ.
class retries {
 public:
  /// Plans `body`, or first what makes the data fit for it.
  void plan_next(plan_state& state, const std::function<void(plan&)>& body) {
    state.budget = budget_;
    state.heed_refusals = std::exchange(heed_refusals_, true);
    plan steps(state);
    (settle_ ? settle_ : body)(steps);
  }

  /// After a plan has been enqueued whole: whether it was that of `body`.
  bool completes() { return !std::exchange(settle_, nullptr); }

  /// After no plan was found. When nothing else is left, what the device refused in the past gets one more chance.
  bool forgives(setback trouble) {
    const bool was_held_back = trouble == setback::exhausted ||
                               (trouble == setback::memory && std::exchange(budget_, pool::no_limit) != pool::no_limit);
    heed_refusals_ = trouble != setback::exhausted;
    return was_held_back && !std::exchange(has_forgiven_, true);
  }

  /// After step `done` was refused: whether another plan may do.
  bool learns_from(const plan_state& state, std::size_t done) {
    const bool spoils_input = has_spoilt_input(state, done);
    is_spoilt_ = is_spoilt_ || spoils_input;
    const step& refused = state.steps[done];
    const bool lacks_resources = state.why == errc::out_of_resources && refused.built;
    const bool lacks_memory = state.why == errc::out_of_memory && budget_ > 0;
    if (lacks_resources) refused.built->cached->refuse(state.why);
    if (lacks_memory) budget_ = state.scratch_bytes() / 2;
    const bool can_restart = settle_ || !spoils_input || state.current.restarts(state.steps.size());
    if (done > 0) settle_ = state.steps[done - 1].settle;
    return (lacks_resources || lacks_memory) && can_restart && ++refused_plans_ < most_plans;
  }

  /// Fails the call, unless `why` is a shortage that its caller can still work around.
  error give_up(call_state& self, const error& why) const {
    if (why == errc::out_of_memory && !is_spoilt_ && !self.failure) return why;
    self.fail(why);
    return {};
  }

 private:
  std::size_t budget_ = pool::no_limit;
  std::size_t refused_plans_ = 0;
  bool heed_refusals_ = true;
  bool has_forgiven_ = false;
  bool is_spoilt_ = false;
  std::function<void(plan&)> settle_;
};

}  // namespace

error try_run(call_state& self, std::span<const mirror> mirrors, const std::function<void(plan&)>& body) {
  retries tries;
  while (!self.failure) {
    plan_state state(self, mirrors);
    tries.plan_next(state, body);
    if (state.trouble != setback::none) {
      state.forget_steps(0);
      if (tries.forgives(state.trouble)) continue;
      return tries.give_up(self,
                           state.why ? state.why : error(errc::unsupported, "no strategy serves these arguments"));
    }
    const std::size_t done = submit(state);
    if (done == state.steps.size()) {
      report(self, state);
      if (tries.completes()) break;
      continue;
    }
    self.log("a launch was refused: " + state.why.message());
    self.report.fell_back = true;
    if (!tries.learns_from(state, done)) return tries.give_up(self, state.why);
  }
  return {};
}

void run(call_state& self, std::span<const mirror> mirrors, const std::function<void(plan&)>& body) {
  self.fail(try_run(self, mirrors, body));
}

}  // namespace volley::detail
