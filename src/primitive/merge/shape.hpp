#pragma once

#include <bit>
#include <cstddef>
#include <optional>
#include <string_view>

#include "plan/planner.hpp"

// What the planners of merges and merge sorts share.
namespace volley::detail {

/// Runs that a GPU merges in one pass: `WAYS` in the kernels.
inline constexpr std::size_t merged_ways = 4;

/// How many doublings take 1 to `value` or beyond.
constexpr std::size_t log2_up(std::size_t value) { return static_cast<std::size_t>(std::bit_width(value - 1)); }

/// The tuned shape, made to fit the memory in which a tile is merged. Its tile is a power of two.
shape merge_shape(planner& steps, std::span<const tuning> rows, const type& element, std::size_t elements);

/// Up to how many elements the groups of a GPU merge find their own edges, which saves a launch and its scratch.
std::size_t few_elements(const planner& steps, const shape& form);

/// Builds a recipe that has its inputs and outputs, adding what kernels/lib/merge_*.cl need.
program build_merge(planner& steps, recipe& description, const shape& form, const type& element, const binary& less);

/// The order of what `records_of` gives.
binary order_of_records(const binary& less, bool have_values);

}  // namespace volley::detail
