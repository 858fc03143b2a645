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
  return steps.kernels() != family::cpu && accumulator.size <= 32;
}

/// The descriptors of kernels/lib/descriptor.cl, one for each of `tiles` tiles.
inline tagged_scratch descriptors_for(planner& steps, std::size_t tiles) {
  constexpr std::size_t line = 128;
  return steps.look_back_scratch((tiles + 1) * line);
}

/// Launches a kernel that is built on kernels/lib/look_back.cl.
inline void launch_looking_back(planner& steps, recipe& description, const char* kernel, const shape& form,
                                std::size_t size) {
  if (form.group < 4) return steps.too_large("the groups are too small to look back together");
  const std::size_t tiles = divide_up(size, form.tile());
  const tagged_scratch state = descriptors_for(steps, tiles);
  steps.launch(steps.build(description, form.group), kernel, tiles, {state.memory, state.epoch});
}

}  // namespace volley::detail
