#pragma once

#include <optional>
#include <vector>

#include "plan/planner.hpp"

// What a chain's short steps are merged into. Only chains use it, so it has no entry and checks nothing.
namespace volley::detail {

/// The largest accumulator that a sweep takes.
inline constexpr std::size_t most_sweep_sum_bytes = 32;

/// A commutative reduction, of which each part of a pass leaves its own result.
struct partial_sums {
  term neutral;
  binary combine;
  /// Two for each part: for even turns and for odd ones.
  sequence partials;
};

/// Works out some values, and then goes over the positions once.
struct sweep_pass {
  /// What the previous pass has left. Every part folds that for itself.
  std::optional<partial_sums> before;
  /// From that fold, or else from `false`. The other terms see its result as `values`, an `op::shared`.
  unary work_out;
  term values;
  /// A statement that one work-item runs.
  term keep;
  /// False ends the launch.
  term proceeds;
  term size;
  /// Pairs of what to store and what to sum. Its size is the bound of `size`.
  sequence in;
  sequence out;
  std::optional<partial_sums> sums;
  std::size_t parts = 1;
};

/// Several passes must have the same number of parts. One launch may then run them all, and again as many times as the
/// `size` of its bindings says.
struct sweep_job {
  std::vector<sweep_pass> passes;
  bool repeats = false;
  /// Whether the first pass needs nothing from other positions of the last pass of the turn before.
  bool runs_on = false;
};

void describe(outline& to, const sweep_job& job);
void plan_sweep(planner& steps, const sweep_job& job);

/// How a pass over so many positions is best divided.
std::size_t sweep_parts(const context_state& context, std::size_t size, bool loops, bool in_one_launch);
/// Whether it is short enough to gain from sharing a launch, on a device where that is possible.
bool may_share_launch(const context_state& context, std::size_t size, bool loops);

inline constexpr const char* one_launch = "passes in one launch";

}  // namespace volley::detail
