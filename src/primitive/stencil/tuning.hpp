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

/// For a small function whose results in a column share most of their work.
inline constexpr auto long_columns_tuning = std::to_array<tuning>({
    {"long_columns", family::subgroup, 4, unbounded, {128, 16, 0}},
    {"long_columns", family::portable, 4, unbounded, {256, 4, 0}},
    {"long_columns", family::cpu, 4, unbounded, {1, 16384, 4}},
});

}  // namespace volley::detail
