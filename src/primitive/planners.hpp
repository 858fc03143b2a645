#pragma once

#include <optional>

#include <volley/detail/primitive/primitives.hpp>

#include "plan/planner.hpp"

// Each primitive's choice of strategy. Sizes have been checked: outputs are as long as what is written to them. A
// size's bound is not zero, but a pending size may turn out to be.
namespace volley::detail {

void plan_map(plan& steps, const sequence& in, const sequence& out);
/// `result` has one element.
void plan_reduce(plan& steps, const sequence& in, const term& init, const binary& combine, const sequence& result);
void plan_scan(plan& steps, const scan_job& job);
/// `total` has one element, which gets the number kept.
void plan_select(plan& steps, const select_job& job, const sequence& total);
/// Whether `second` is known to follow `first`, and `out` to start with them.
bool merges_in_place(const sequence& first, const sequence& second, const sequence& out);
/// The inputs have one element type.
void plan_merge(plan& steps, const sequence& first, const sequence& second, const sequence& out, const binary& less);
void plan_sort(plan& steps, const sequence& keys, const std::optional<sequence>& values, const binary& less);
/// The keys are scalars.
void plan_radix_sort(plan& steps, const sequence& keys, const std::optional<sequence>& values, direction order);
void plan_merge_sort(plan& steps, const sequence& keys, const std::optional<sequence>& values, const binary& less);

}  // namespace volley::detail
