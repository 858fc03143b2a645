#include "plan/runner.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "plan/submission.hpp"

namespace volley::detail {
namespace {

/// Enough for every shape of every family to be refused in several kernels.
constexpr std::size_t most_plans = 32;

/// The plans of one job. What each runs into decides how the next differs.
class runner {
 public:
  runner(call_state& self, outline& job, std::span<const stand_in> stand_ins)
      : call_(self), job_(job), bound_(job, stand_ins) {}

  error run(const plan_body& body) {
    for (plan_ptr next = kept_plan(); !call_.failure; next = nullptr) {
      if (!next) {
        planner steps(call_, job_, bound_, budget_, std::exchange(heed_refusals_, true));
        (settle_ ? settle_ : body)(steps);
        if (steps.failed() && forgives(steps.trouble())) continue;
        if (steps.failed())
          return give_up(steps.why() ? steps.why() : error(errc::unsupported, "no strategy serves these arguments"));
        next = steps.finish(scratch_);
        if (next->may_be_kept && !settle_) keep(next);
      }
      const submitted done = submit(call_, *next, bound_, scratch_);
      if (!done.refusal) report(*next);
      if (!done.refusal && !std::exchange(settle_, nullptr)) return note_writes();
      if (done.refusal && !learns_from(*next, done)) return give_up(done.refusal);
      scratch_.clear();
    }
    return {};
  }

 private:
  /// With its scratch. Null if there is none, or no room for it.
  plan_ptr kept_plan() {
    // Only planning tells why the other strategies were not chosen.
    if (call_.context().logs) return nullptr;
    plan_cache& plans = call_.context().plans;
    job_.number(tuning_generation());
    plan_ptr found = job_.job_size() ? plans.find(job_.found.key) : nullptr;
    if (!found || !found->suits(bound_)) {
      if (job_.job_size()) class_key_.emplace(job_.found.key);
      bound_.add_exact_sizes(job_);
      found = plans.find(job_.found.key);
      if (!found || !found->suits(bound_)) return nullptr;
    }
    bool has_room = !found->reports_faults || call_.status_buffer();
    for (const plan::scratch_block& each : found->scratch) {
      result<storage_ptr> taken = call_.allocate(each.bytes, each.use);
      has_room = has_room && taken;
      if (!has_room) break;
      scratch_.push_back(*std::move(taken));
    }
    if (has_room) return found;
    scratch_.clear();
    return nullptr;
  }

  void keep(const plan_ptr& made) {
    // The key is that of the class if a plan was found by that.
    const bool has_exact_key = class_key_ || !job_.job_size();
    if (call_.context().logs || (!has_exact_key && !made->serves_size_class)) return;
    call_.context().plans.keep(made->serves_size_class && class_key_ ? *class_key_ : job_.found.key, made);
  }

  /// Those to memory that has a stand-in are still to come.
  error note_writes() {
    for (const access& use : job_.found.accesses()) {
      if (use.writes && use.memory->is_buffer()) call_.wrote(use);
    }
    return {};
  }

  void report(const plan& done) {
    const std::size_t scratch_bytes = bytes_of(scratch_);
    for (const choices::choice& each : done.report.made) {
      const std::size_t known = call_.report.made.size();
      call_.report.add(each);
      if (call_.context().logs && call_.report.made.size() != known)
        call_.log("chose " + each.describe() + ", with " + std::to_string(scratch_bytes) + " bytes of scratch");
    }
    call_.report.fell_back = call_.report.fell_back || done.report.fell_back;
    call_.report.scratch_bytes = std::max(call_.report.scratch_bytes, call_.temporary_bytes + scratch_bytes);
  }

  /// When no plan is left, what the device refused in the past gets one more chance.
  bool forgives(setback trouble) {
    const bool was_held_back = trouble == setback::exhausted ||
                               (trouble == setback::memory && std::exchange(budget_, pool::no_limit) != pool::no_limit);
    heed_refusals_ = trouble != setback::exhausted;
    return was_held_back && !std::exchange(has_forgiven_, true);
  }

  /// Whether another plan may do where a step of this one was refused.
  bool learns_from(const plan& tried, const submitted& done) {
    call_.log("a launch was refused: " + done.refusal.message());
    call_.report.fell_back = true;
    call_.context().plans.clear();
    bool spoils_input = false;
    for (const plan::step& each : std::span(tried.steps).first(done.steps)) {
      spoils_input = spoils_input || each.spoils_input;
      for (const std::uint32_t buffer : each.written)
        call_.changed_data = call_.changed_data || !bound_.buffers[buffer].memory->temporary;
    }
    is_spoilt_ = is_spoilt_ || spoils_input;
    const cached_program* refused = tried.steps[done.steps].program;
    const bool lacks_resources = done.refusal == errc::out_of_resources && refused != nullptr;
    const bool lacks_memory = done.refusal == errc::out_of_memory && budget_ > 0;
    if (lacks_resources) refused->refuse(done.refusal);
    if (lacks_memory) budget_ = bytes_of(scratch_) / 2;
    const bool can_restart = settle_ || !spoils_input || tried.restarts;
    if (done.steps > 0) settle_ = tried.steps[done.steps - 1].settle;
    return (lacks_resources || lacks_memory) && can_restart && ++refused_plans_ < most_plans;
  }

  /// Fails the call, unless `why` is a shortage that its caller can still work around.
  error give_up(const error& why) {
    if (why == errc::out_of_memory && !is_spoilt_ && !call_.failure) return why;
    call_.fail(why);
    return {};
  }

  call_state& call_;
  outline& job_;
  bindings bound_;
  scratch_list scratch_;
  /// The key of the job's size class, once `job_` has the exact one.
  std::optional<structure> class_key_;

  std::size_t budget_ = pool::no_limit;
  std::size_t refused_plans_ = 0;
  bool heed_refusals_ = true;
  bool has_forgiven_ = false;
  bool is_spoilt_ = false;
  /// Plans what makes the data fit for the job's body again.
  plan_body settle_;
};

}  // namespace

error try_run(call_state& self, outline& job, std::span<const stand_in> stand_ins, const plan_body& body) {
  return runner(self, job, stand_ins).run(body);
}

}  // namespace volley::detail
