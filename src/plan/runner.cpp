#include "plan/runner.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "plan/submission.hpp"
#include "runtime/quirks.hpp"

namespace volley::detail {
namespace {

/// Enough for every shape of every family to be refused in several kernels.
constexpr std::size_t most_plans = 32;
/// Where a refusal may be for memory or for kernel resources, less scratch than this is not what it is about.
constexpr std::size_t least_blamed_bytes = std::size_t{256} << 10U;

void report(call_state& self, const plan& done, const scratch_list& scratch) {
  const std::size_t scratch_bytes = bytes_of(scratch);
  for (const choices::choice& each : done.report.made) {
    if (self.report.add(each) && self.context().logs)
      self.log("chose " + each.describe() + ", with " + std::to_string(scratch_bytes) + " bytes of scratch");
  }
  self.report.fell_back = self.report.fell_back || done.report.fell_back;
  self.report.scratch_bytes = std::max(self.report.scratch_bytes, self.temporary_bytes + scratch_bytes);
}

/// Those to memory that has a stand-in are still to come.
void note_writes(call_state& self, const outline& job, const bindings& bound) {
  for (const access& use : job.found.accesses()) {
    if (use.writes && bound.is_direct(use.memory)) self.wrote(use);
  }
}

/// Takes what a kept plan needs, unless there is no room.
bool reserve(call_state& self, const plan& kept, scratch_list& scratch) {
  if (kept.reports_faults && !self.status_buffer()) return false;
  for (const plan::scratch_block& each : kept.scratch) {
    result<storage_ptr> taken = self.allocate(each.bytes, each.use);
    if (!taken) return false;
    scratch.push_back(*std::move(taken));
  }
  return true;
}

/// Makes plans for a job until one has been enqueued whole. What each runs into decides how the next differs.
class retries {
 public:
  retries(call_state& self, const outline& job, bindings& bound, scratch_list& scratch)
      : call_(self), job_(job), bound_(bound), scratch_(scratch) {}

  result<plan_ptr> next_plan(const plan_body& body) {
    while (true) {
      scratch_.clear();
      planner steps(call_, job_, bound_, budget_, std::exchange(heed_refusals_, true));
      body(steps);
      if (!steps.failed()) return steps.finish(scratch_);
      if (call_.failure || !forgives(steps.trouble()))
        return steps.why() ? steps.why() : error(errc::unsupported, "no strategy serves these arguments");
    }
  }

  /// `keep` gets the plans that are worth it.
  error run(const plan_body& body, const std::function<void(const plan_ptr&)>& keep) {
    while (!call_.failure) {
      const result<plan_ptr> made = next_plan(settle_ ? settle_ : body);
      if (!made) return give_up(made.error());
      const plan_ptr& next = *made;
      if (next->may_be_kept && !settle_) keep(next);
      const submitted done = submit(call_, *next, bound_, scratch_);
      if (done.refusal) {
        if (!learns_from(*next, done)) return give_up(done.refusal);
        continue;
      }
      report(call_, *next, scratch_);
      if (std::exchange(settle_, nullptr)) continue;
      note_writes(call_, job_, bound_);
      break;
    }
    return {};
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
    const bool is_unclear =
        done.refusal.cl_status() == CL_OUT_OF_RESOURCES && allocates_at_launch(call_.context().driver->device());
    const bool lacks_memory = is_unclear ? bytes_of(scratch_) >= least_blamed_bytes && !has_forgiven_
                                         : done.refusal == errc::out_of_memory && budget_ > 0;
    const bool lacks_resources = done.refusal == errc::out_of_resources && refused != nullptr && !lacks_memory;
    if (lacks_resources) refused->refuse(done.refusal);
    if (lacks_resources && is_unclear) budget_ = pool::no_limit;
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

 private:
  /// When no plan is left, what the device refused in the past gets one more chance.
  bool forgives(setback trouble) {
    const bool was_held_back = trouble == setback::exhausted ||
                               (trouble == setback::memory && std::exchange(budget_, pool::no_limit) != pool::no_limit);
    heed_refusals_ = trouble != setback::exhausted;
    return was_held_back && !std::exchange(has_forgiven_, true);
  }

  call_state& call_;
  const outline& job_;
  bindings& bound_;
  scratch_list& scratch_;

  std::size_t budget_ = pool::no_limit;
  std::size_t refused_plans_ = 0;
  bool heed_refusals_ = true;
  bool has_forgiven_ = false;
  bool is_spoilt_ = false;
  /// Plans what makes the data fit for the job's body again.
  plan_body settle_;
};

}  // namespace

result<plan_ptr> plan_for(call_state& self, const outline& job, bindings& bound, const plan_body& body) {
  scratch_list scratch;
  return retries(self, job, bound, scratch).next_plan(body);
}

void resume(call_state& self, const outline& job, bindings& bound, const plan& refused, scratch_list scratch,
            const submitted& done, const plan_body& body) {
  retries tries(self, job, bound, scratch);
  self.fail(tries.learns_from(refused, done) ? tries.run(body, [](const plan_ptr&) {}) : tries.give_up(done.refusal));
}

error try_run(call_state& self, outline& job, std::span<const stand_in> stand_ins, const plan_body& body) {
  bindings bound(job, stand_ins);
  scratch_list scratch;
  plan_cache& plans = self.context().plans;
  structure& key = job.found.key;
  // The key of a size class is the start of an exact one.
  const std::size_t class_words = key.size();
  plan_ptr kept = job.job_size() != nullptr ? plans.find(key) : nullptr;
  bool suits = kept && kept->suits(bound);
  if (!suits) {
    bound.add_exact_sizes(job);
    kept = plans.find(key);
    suits = kept && kept->suits(bound);
  }
  const bool runs = suits && reserve(self, *kept, scratch);
  const submitted done = runs ? submit(self, *kept, bound, scratch) : submitted();
  if (runs && !done.refusal) {
    report(self, *kept, scratch);
    note_writes(self, job, bound);
    return {};
  }

  retries tries(self, job, bound, scratch);
  if (runs && !tries.learns_from(*kept, done)) return tries.give_up(done.refusal);
  if (key.size() == class_words) bound.add_exact_sizes(job);
  return tries.run(body, [&](const plan_ptr& made) {
    // Only planning tells why the other strategies were not chosen.
    if (!self.context().logs) plans.keep(key.first(made->serves_size_class ? class_words : key.size()), made);
  });
}

}  // namespace volley::detail
