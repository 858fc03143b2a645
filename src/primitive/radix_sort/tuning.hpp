#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

inline constexpr auto radix_tile_tuning = std::to_array<tuning>({
    {"radix_tile", family::subgroup, 8, unbounded, {256, 17, 0}},
    {"radix_tile", family::portable, 8, unbounded, {256, 17, 0}},
});

inline constexpr auto radix_count_tuning = std::to_array<tuning>({
    {"radix_count", family::subgroup, 1, unbounded, {256, 128, 3}},
    {"radix_count", family::subgroup, 4, unbounded, {256, 32, 4}},
    {"radix_count", family::portable, 4, unbounded, {256, 32, 4}},
});

/// Where groups make progress, a sweep is one launch for all passes while it has at most `per_unit` tiles for each
/// compute unit.
inline constexpr auto radix_sweep_tuning = std::to_array<tuning>({
    {"radix_sweep", family::subgroup, 4, 1 << 19, {256, 17, 16}},
    {"radix_sweep", family::subgroup, 4, 1 << 21, {256, 33, 0}},
    {"radix_sweep", family::subgroup, 4, unbounded, {256, 83, 16}},
    {"radix_sweep", family::subgroup, 8, 1 << 19, {256, 17, 16}},
    {"radix_sweep", family::subgroup, 8, 1 << 22, {256, 33, 0}},
    {"radix_sweep", family::subgroup, 8, unbounded, {256, 43, 8}},
    {"radix_sweep", family::portable, 4, 1 << 19, {256, 8, 0}},
    {"radix_sweep", family::portable, 4, unbounded, {256, 27, 0}},
    {"radix_sweep", family::portable, 8, 1 << 19, {256, 8, 0}},
    {"radix_sweep", family::portable, 8, unbounded, {256, 17, 0}},
});

inline constexpr auto radix_sort_tuning = std::to_array<tuning>({
    {"radix_sort", family::cpu, 4, unbounded, {1, 65536, 2}},
});

}  // namespace volley::detail
