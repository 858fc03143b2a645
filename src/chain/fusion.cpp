// The rewrites that merge a chain's steps, each beside the condition under which it changes no result.
#include <algorithm>
#include <utility>

#include "chain/pass.hpp"
#include "ir/frozen.hpp"
#include "primitive/reduce/reduce.hpp"
#include "primitive/scan/scan.hpp"
#include "primitive/select/select.hpp"
#include "staging/run.hpp"

namespace volley::detail {
namespace {

/// Keeps a kernel within the arguments that any device takes, and its build short.
constexpr std::size_t most_arrays_in_pass = 16;
constexpr std::size_t most_steps_in_pass = 32;

template <class T>
void append(std::vector<T>& to, const std::vector<T>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

/// Whether `is_harmless(earlier, later)` wherever the two meet.
bool meet_harmlessly(const std::vector<touch>& earlier, const std::vector<touch>& later, const auto& is_harmless) {
  return std::ranges::all_of(earlier, [&](const touch& one) {
    return std::ranges::all_of(later, [&](const touch& other) { return !one.meets(other) || is_harmless(one, other); });
  });
}

bool in_no_way(const touch& /*earlier*/, const touch& /*later*/) { return false; }

/// The same work-item has both, so it can hand the value on.
bool at_one_position(const touch& earlier, const touch& later) {
  return earlier.stream && later.stream && same_stream(*earlier.stream, *later.stream);
}

/// Every work-item has worked the value out for itself.
bool in_a_register(const touch& earlier, const touch& later) { return earlier.writes && later.by_value; }

bool have_same_size(const count& left, const count& right) {
  return left.same_as(right) && left.high() == right.high();
}

bool is_single_value(const element_work& work) {
  return work.size.known() && work.size.low() == 1 && work.stores.size() == 1 && work.reductions.empty() &&
         memory_of(work.stores[0].element)->temporary && memory_of(work.stores[0].element)->wanted().bytes <= 256 &&
         work.stores[0].element->operands[0]->number == 0 && !work.stores[0].element->operands[0]->cell;
}

/// **A single value moves into a pass.** Every part works it out before it goes over its positions, so it must have
/// nothing to do with what those touch, and not overwrite what another part has yet to read.
bool add_scalar(pass& to, const element_work& step) {
  if (!meet_harmlessly(to.scalars.touches, step.touches, in_a_register)) return false;
  if (to.elements && !meet_harmlessly(to.elements->touches, step.touches, in_no_way)) return false;
  append(to.scalars.stores, step.stores);
  append(to.scalars.touches, step.touches);
  append(to.scalars.steps, step.steps);
  return true;
}

bool has_room(const element_work& merged, const element_work& step) {
  std::set<const storage*> arrays;
  std::size_t sum_bytes = 0;
  for (const element_work* each : {&merged, &step}) {
    for (const touch& use : each->touches) {
      if (!use.by_value) arrays.insert(use.memory);
    }
    for (const reduction& fold : each->reductions) sum_bytes += std::max<std::size_t>(type_of(fold.init).size, 8);
  }
  return arrays.size() <= most_arrays_in_pass && merged.steps.size() < most_steps_in_pass &&
         sum_bytes <= most_sweep_sum_bytes;
}

/// **Element-wise steps and reductions over the same positions merge,** side by side or one into the other, if they
/// meet only at the position itself. A neighbour, a reversal or a shifted range is another work-item's.
bool add_elements(pass& to, const element_work& step) {
  if (!meet_harmlessly(to.scalars.touches, step.touches, in_a_register)) return false;
  if (!to.elements) return to.elements = step, true;
  element_work& merged = *to.elements;
  if (!have_same_size(merged.size, step.size) || !has_room(merged, step) ||
      !meet_harmlessly(merged.touches, step.touches, at_one_position))
    return false;

  // All of them at once, so that what they share stays shared.
  std::vector<term> parts = step.effects;
  for (const element_store& each : step.stores) parts.push_back(each.value);
  for (const reduction& each : step.reductions) parts.push_back(each.summand);
  const term all = forwarded(make_node(op::statements, void_type(), parts), merged.stores);
  auto next = all->operands.begin();
  for (std::size_t left = step.effects.size(); left > 0; --left) merged.effects.push_back(*next++);
  for (element_store each : step.stores) {
    std::erase_if(merged.stores, [&](const element_store& old) { return same_stream(*old.element, *each.element); });
    each.value = *next++;
    merged.stores.push_back(each);
  }
  for (reduction each : step.reductions) {
    each.summand = *next++;
    merged.reductions.push_back(each);
  }
  append(merged.touches, step.touches);
  append(merged.steps, step.steps);
  return true;
}

class merger {
 public:
  merger(const script& given, const context_state& context, merging extent)
      : script_(given), context_(context), extent_(extent) {
    for (std::size_t number = 0; number < given.steps.size(); ++number) {
      for (const access& use : given.steps[number].accesses) {
        if (!use.writes) last_read_[use.memory.get()] = number;
      }
    }
    for (const storage* each : given.outlasting) last_read_[each] = unbounded;
  }

  std::vector<merged_step> run() {
    for (std::size_t number = 0; number < script_.steps.size(); ++number) {
      const auto work = extent_ != merging::none ? as_element_work(script_, number, position_) : std::nullopt;
      work ? add(*work, number) : add_other(number);
    }
    end_passes(script_.steps.size());
    return std::move(merged_);
  }

 private:
  [[nodiscard]] std::set<const storage*> live_from(std::size_t step) const {
    std::set<const storage*> live;
    for (const auto& [memory, last] : last_read_) {
      if (last >= step) live.insert(memory);
    }
    return live;
  }

  /// **A reduction's last fold moves into the next pass,** whose parts all do it alike.
  void start_pass(std::size_t step) {
    pass next;
    if (!passes_.empty()) {
      passes_.back().live = live_from(step);
      if (passes_.back().elements) next.finished = passes_.back().elements->reductions;
    }
    for (const reduction& each : next.finished) {
      next.scalars.touches.push_back({each.cell.array()->memory().get(), {0, each.cell.element().size}, true});
      // The fold reads these a pass later than its step would.
      listing found;
      found.add(each.init);
      found.add(passes_.back().elements->size.as_term());
      for (const touch& use : touches_of(script_, found)) {
        passes_.back().live.insert(use.memory);
        next.scalars.touches.push_back(use);
      }
    }
    passes_.push_back(std::move(next));
  }

  void add(const element_work& work, std::size_t step) {
    const auto join = is_single_value(work) ? add_scalar : add_elements;
    while (passes_.empty() || !join(passes_.back(), work)) start_pass(step);
  }

  void end_passes(std::size_t step) {
    if (passes_.empty()) return;
    if (passes_.back().elements && !passes_.back().elements->reductions.empty()) start_pass(step);
    passes_.back().live.merge(live_from(step));
    const bool is_whole = merged_.empty() && step == script_.steps.size();
    append(merged_, lower_passes(script_, std::exchange(passes_, {}), position_, context_, extent_ == merging::launches,
                                 is_whole));
  }

  /// **A producer moves into the scan, the select or the reduction that reads it,** if nothing else reads what it
  /// stores, if that reader has the same positions, and if it changes nothing that the producer reads.
  template <class Job>
  std::optional<recorded_step> with_producer(std::size_t number, job_planner<Job> choose) {
    const recorded_step& step = script_.steps[number];
    const auto* given = std::any_cast<std::shared_ptr<const Job>>(&step.job);
    if (given == nullptr || passes_.empty() || !passes_.back().elements) return std::nullopt;
    const element_work& producer = *passes_.back().elements;
    const std::set<const storage*> live = live_from(number + 1);
    const auto is_dead = [&](const element_store& each) {
      return memory_of(each.element)->chain() != 0 && !live.contains(memory_of(each.element));
    };
    if (!producer.effects.empty() || !producer.reductions.empty() || !std::ranges::all_of(producer.stores, is_dead) ||
        !have_same_size(producer.size, (*given)->in.size()) ||
        !std::ranges::all_of(step.accesses, &storage::is_buffer, &access::memory))
      return std::nullopt;

    Job job = **given;
    const term loaded = job.in.load(position_);
    listing input;
    input.add(loaded);
    // All but its input.
    job.in = repeated(zero_of(job.in.element()), job.in.size());
    outline rest(0, false);
    describe(rest, job);
    if (!meet_harmlessly(producer.touches, touches_of(script_, input), at_one_position) ||
        !meet_harmlessly(producer.touches, touches_of(script_, rest.found), in_no_way))
      return std::nullopt;
    job.in = range_of(job.in.element(), job.in.size(), (*given)->in.origin(),
                      {position_, forwarded(loaded, producer.stores)});
    return step_of(step.name, std::move(job), choose);
  }

  void add_other(std::size_t number) {
    std::optional<recorded_step> fed = with_producer<scan_job>(number, plan_scan);
    if (!fed) fed = with_producer<select_job>(number, plan_select);
    if (!fed) fed = with_producer<reduce_job>(number, plan_reduce);
    const term guard = script_.guard_of(number);
    merged_step made{fed.value_or(script_.steps[number]), {}, guard, bool(guard)};
    if (fed) {
      const element_work producer = *std::exchange(passes_.back().elements, std::nullopt);
      for (const std::size_t each : producer.steps) made.calls.push_back(script_.steps[each].name);
      // What the producer reads is now read here.
      for (const touch& each : producer.touches) {
        if (!each.writes) last_read_[each.memory] = std::max(last_read_[each.memory], number);
      }
      if (!passes_.back().has_prologue()) passes_.pop_back();
    }
    made.calls.push_back(made.job.name);
    end_passes(number);
    merged_.push_back(std::move(made));
  }

  const script& script_;
  const context_state& context_;
  merging extent_;
  const term position_ = make_node(op::position, index_type());
  std::map<const storage*, std::size_t> last_read_;
  std::vector<pass> passes_;
  std::vector<merged_step> merged_;
};

}  // namespace

// **A turn runs on into the next,** if the passes on either side meet only at the position itself.
bool may_run_on(const pass& last, const pass& first) {
  if (!last.elements || !first.elements || !have_same_size(last.elements->size, first.elements->size)) return false;
  // The result of a reduction is written a pass later.
  std::vector<touch> opening = first.elements->touches;
  for (const reduction& each : first.elements->reductions)
    std::erase_if(opening,
                  [&](const touch& use) { return use.writes && use.memory == each.cell.array()->memory().get(); });
  return meet_harmlessly(last.elements->touches, opening, at_one_position) &&
         meet_harmlessly(last.scalars.touches, opening, in_no_way) &&
         meet_harmlessly(last.elements->touches, first.scalars.touches, in_no_way) &&
         meet_harmlessly(last.scalars.touches, first.scalars.touches, in_no_way);
}

std::vector<merged_step> merge_steps(const script& given, const context_state& context, merging extent) {
  return merger(given, context, extent).run();
}

}  // namespace volley::detail
