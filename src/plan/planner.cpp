// How a planner chooses among strategies, and what it tells them.
#include "plan/planner.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace volley::detail {

void planner::set_back(setback kind, error reason) {
  if (failed()) return;
  trouble_ = kind;
  why_ = std::move(reason);
}

void planner::set_back(const error& reason) {
  set_back(reason == errc::out_of_memory      ? setback::memory
           : reason == errc::out_of_resources ? setback::resources
                                              : setback::fatal,
           reason);
}

void planner::decline() { set_back(setback::declined, {}); }

void planner::too_large(std::string_view what) { set_back({errc::out_of_resources, std::string(what)}); }

std::size_t planner::lone_group(std::size_t group, std::size_t elements) {
  if (elements > longest_span(device(), group)) decline();
  return 1;
}

const capabilities& planner::can() const {
  static const auto& none = *new capabilities;  // Continuations may enqueue during exit.
  return kernels() == family::subgroup ? call_.context().kernels.allowed : none;
}

void planner::unsettled(std::function<void(planner&)> settle) {
  if (failed() || survey_ != nullptr) return;
  made_.steps.back().settle = std::move(settle);
  made_.may_be_kept = false;
}

shape planner::tuned(std::span<const tuning> rows, std::size_t element_bytes, std::size_t elements) {
  current_.shaped = true;
  return tuned_shape(rows, kernels(), call_.context(), element_bytes, elements, current_.shrink);
}

std::size_t planner::size_class(const count& size) {
  current_.classed =
      job_.job_size() != nullptr && size.same_as(*job_.job_size()) && size.high() == job_.job_size()->high();
  return current_.classed ? class_bound(size.high()) : size.high();
}

/// Sets up the next try of the same strategy, if there is one. The CPU's kernels are any GPU's last resort.
bool planner::vary(attempt& next, const attempt& tried, setback trouble) const {
  if (trouble == setback::memory) {
    next.spare_cap = std::min(tried.spare_told / 2, refused_bytes_ - 1);
    return tried.spare_told >= 1024;
  }
  if (trouble != setback::resources) return false;
  if (tried.shaped && tried.kernels != family::cpu && tried.shrink < smaller_shapes) {
    ++next.shrink;
    return true;
  }
  next.shrink = 0;
  next.kernels = tried.kernels == family::portable ? family::cpu : family::portable;
  return tried.kernels != (call_.context().kernels.first == family::cpu ? family::portable : family::cpu);
}

void planner::accept(const attempt& tried, const choices::choice& made) {
  if (made.strategy != nullptr) made_.report.add(made);
  if (tried.classed && tried.first_step == 0) classed_steps_ = made_.steps.size();
  if (!tried.restarts(made_.steps.size())) return;
  current_.restartable_begin = tried.first_step;
  current_.restartable_end = made_.steps.size();
}

void planner::undo(std::size_t steps, std::size_t blocks, std::size_t made) {
  made_.steps.resize(steps);
  made_.scratch.resize(blocks);
  blocks_.resize(blocks);
  holders_.resize(blocks);
  made_.report.made.resize(made);
  if (classed_steps_ > steps) classed_steps_ = 0;
}

void planner::choose(std::initializer_list<strategy> strategies) {
  if (failed()) return;
  const attempt outer = current_;
  const std::size_t first_step = made_.steps.size();
  const std::size_t first_block = blocks_.size();
  const std::size_t first_choice = made_.report.made.size();
  setback worst = setback::none;
  error reason;
  for (const strategy& each : strategies) {
    attempt next{.kernels = call_.context().kernels.first, .depth = outer.depth + 1, .first_step = first_step};
    for (bool again = true; again && worst != setback::fatal;) {
      current_ = next;
      each.body(*this);
      const attempt tried = std::exchange(current_, outer);
      const choices::choice made{each.name, tried.built ? std::optional(tried.kernels) : std::nullopt,
                                 tried.shrink > 0};
      std::ranges::replace_if(holders_, [&](std::size_t depth) { return depth >= tried.depth; }, unheld);
      if (!failed()) return accept(tried, made);

      undo(first_step, first_block, first_choice);
      const setback trouble = std::exchange(trouble_, setback::none);
      made_.report.fell_back = made_.report.fell_back || trouble != setback::declined;
      made_.may_be_kept = made_.may_be_kept && trouble != setback::memory;
      if (why_ && trouble != setback::fatal && each.name != nullptr)
        call_.log("not " + made.describe() + ": " + why_.message());
      if (why_ && trouble >= worst) reason = why_;
      worst = std::max(worst, trouble == setback::resources ? setback::declined : trouble);
      again = vary(next, tried, trouble);
      if (!again && trouble == setback::resources) worst = std::max(worst, setback::exhausted);
    }
  }
  set_back(worst, reason);
}

}  // namespace volley::detail
