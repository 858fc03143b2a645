#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <vector>

#include "core/recording.hpp"

namespace volley::detail {

/// The steps of one run, in the order of their calls.
struct script {
  std::uint64_t chain;
  std::vector<recorded_step> steps;
  /// The placeholders that are read after the last step.
  std::set<const storage*> outlasting;
  /// In a loop, each argument is the very cell that gets a result.
  std::map<const storage*, const storage*> aliases;
  /// Of `repeat_while`: the cell that says whether the steps from `guarded_from` on are to run.
  term proceeds = {};
  std::size_t guarded_from = unbounded;

  [[nodiscard]] term guard_of(std::size_t step) const { return step >= guarded_from ? proceeds : nullptr; }
};

/// Steps that have become one job.
struct merged_step {
  recorded_step job;
  std::vector<const char*> calls;
  /// Null if it has none, or if the job sees to that itself.
  term guard = {};
  bool is_guarded = false;
  /// How many turns one launch of it may run, if it is the whole script.
  std::size_t most_turns = 1;
};

enum class merging : std::uint8_t { launches, passes, none };

std::vector<merged_step> merge_steps(const script& given, const context_state& context, merging extent);

/// A step that computes one value.
recorded_step assignment(const char* name, const storage_ptr& cell, const term& value);

}  // namespace volley::detail
