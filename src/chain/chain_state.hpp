#pragma once

#include <mutex>
#include <optional>

#include <volley/detail/core/chain.hpp>

#include "chain/schedule.hpp"

namespace volley::detail {

class chain_state {
 public:
  /// Where a part of the body's result is left. It has no placeholder if it is the same in every run.
  struct outcome {
    form_part given;
    storage_ptr placeholder;
  };

  /// Lends memory to the arguments, the results and the rest, and plans the script if need be, with ever fewer merges
  /// while that fails. `cells` have the arguments, and are also the first results if the loop `starts_in_results`.
  /// Gives the memory of the results.
  std::vector<storage_ptr> prepare(call& self, const script& steps, std::optional<schedule>& planned,
                                   schedule::loan& memory, const std::vector<storage_ptr>& cells,
                                   bool starts_in_results);

  queue_ptr queue;
  error failure;
  script body;
  verdict_ptr dependency;
  std::vector<bound_container> containers;
  /// The first steps copy these to the parameters.
  std::vector<term> argument_cells;
  std::vector<outcome> results;
  bool carries_results = false;
  /// All that it writes, and what it reads that it has not written.
  std::vector<access> accesses;

  /// Held while a run has lent its memory.
  std::mutex guard;
  merging extent = merging::launches;
  std::optional<schedule> plain;
};

/// For a part that is a value or a count.
inline term term_in(const form_part& given) {
  return std::holds_alternative<term>(given) ? std::get<term>(given) : std::get<count>(given).as_term();
}

}  // namespace volley::detail
