#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

/// On a GPU, groups find their own edges while there are at most `per_unit` for each compute unit.
inline constexpr auto merge_tuning = std::to_array<tuning>({
    {"merge", family::subgroup, 4, 1 << 18, {256, 4, 64}},
    {"merge", family::subgroup, 4, 1 << 25, {128, 32, 64}},
    {"merge", family::subgroup, 4, unbounded, {256, 32, 0}},
    {"merge", family::subgroup, 16, 1 << 18, {256, 4, 64}},
    {"merge", family::subgroup, 16, unbounded, {128, 16, 64}},
    {"merge", family::portable, 4, 1 << 21, {256, 8, 8}},
    {"merge", family::portable, 4, unbounded, {256, 16, 0}},
    {"merge", family::cpu, 4, unbounded, {1, 16384, 128}},
});

}  // namespace volley::detail
