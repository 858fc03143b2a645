#pragma once

#include "plan/planner.hpp"

// What the primitives that combine elements have in common.
namespace volley::detail {

/// Gives a recipe `size`, `in`, `acc_t`, `combine` and `COMMUTATIVE`, as kernels/lib/fold_*.cl expect them.
inline void describe_fold(recipe& description, const sequence& in, const binary& combine) {
  const type& accumulator = in.element();
  description.uniform("size", in.size())
      .input("in", in)
      .alias("acc", accumulator)
      .function("combine", combine, accumulator);
  description.define("COMMUTATIVE", is_commutative(combine, accumulator) ? 1 : 0);
}

/// Whether running groups can hand one another values of this type. For larger ones a further launch is faster.
inline bool passes_between_groups(const planner& steps, const type& accumulator) {
  return steps.kernels() == family::nvidia && accumulator.size <= 32;
}

/// The descriptors that kernels/lib/look_back.cl needs for `tiles` tiles.
inline tagged_scratch look_back_for(planner& steps, std::size_t tiles, const type& accumulator) {
  constexpr std::size_t line = 128;
  const std::size_t runs = divide_up(tiles, 32);
  return steps.look_back_scratch(line + 33 * runs * divide_up(divide_up(accumulator.size, 4) * 8, line) * line);
}

}  // namespace volley::detail
