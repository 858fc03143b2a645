#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

inline constexpr auto stencil_tuning = std::to_array<tuning>({
    {"stencil", family::subgroup, 4, unbounded, {256, 8, 0}},
    {"stencil", family::subgroup, 16, unbounded, {256, 4, 0}},
    {"stencil", family::portable, 4, unbounded, {256, 4, 0}},
    {"stencil", family::cpu, 4, unbounded, {1, 16384, 4}},
});

/// For 3 x 3. Neighbours in a column share the sorting of their rows, so longer columns pay.
inline constexpr auto median_tuning = std::to_array<tuning>({
    {"median", family::subgroup, 4, unbounded, {128, 16, 0}},
    {"median", family::portable, 4, unbounded, {256, 4, 0}},
    {"median", family::cpu, 4, unbounded, {1, 16384, 4}},
});

}  // namespace volley::detail
