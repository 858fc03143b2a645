#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

/// `per_unit` is as for a merge.
inline constexpr auto merge_sort_tuning = std::to_array<tuning>({
    {"merge_sort", family::subgroup, 4, 1 << 18, {256, 16, 16}},
    {"merge_sort", family::subgroup, 4, unbounded, {128, 32, 16}},
    {"merge_sort", family::subgroup, 8, 1 << 22, {256, 16, 16}},
    {"merge_sort", family::subgroup, 8, unbounded, {128, 32, 16}},
    {"merge_sort", family::subgroup, 16, 1 << 20, {256, 8, 8}},
    {"merge_sort", family::subgroup, 16, unbounded, {128, 16, 8}},
    {"merge_sort", family::portable, 4, 1 << 20, {256, 8, 16}},
    {"merge_sort", family::portable, 4, unbounded, {128, 32, 16}},
    {"merge_sort", family::cpu, 4, unbounded, {1, 8192, 128}},
});

}  // namespace volley::detail
