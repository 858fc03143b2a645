#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

inline constexpr auto radix_tile_tuning = std::to_array<tuning>({
    {"radix tile", family::nvidia, 8, unbounded, {256, 17, 0}},
    {"radix tile", family::portable, 8, unbounded, {256, 17, 0}},
});

inline constexpr auto radix_count_tuning = std::to_array<tuning>({
    {"radix count", family::nvidia, 1, unbounded, {256, 128, 3}},
    {"radix count", family::nvidia, 4, unbounded, {256, 32, 4}},
});

/// A sweep is one launch for all passes while it has at most `per_unit` tiles for each compute unit.
inline constexpr auto radix_sweep_tuning = std::to_array<tuning>({
    {"radix sweep", family::nvidia, 4, 1 << 19, {256, 17, 16}},
    {"radix sweep", family::nvidia, 4, 1 << 21, {256, 33, 0}},
    {"radix sweep", family::nvidia, 4, unbounded, {256, 83, 16}},
    {"radix sweep", family::nvidia, 8, 1 << 19, {256, 17, 16}},
    {"radix sweep", family::nvidia, 8, 1 << 22, {256, 33, 0}},
    {"radix sweep", family::nvidia, 8, unbounded, {256, 43, 8}},
});

inline constexpr auto radix_passes_tuning = std::to_array<tuning>({
    {"radix passes", family::portable, 4, unbounded, {256, 31, 2}},
    {"radix passes", family::portable, 8, unbounded, {256, 17, 2}},
});

inline constexpr auto radix_sort_tuning = std::to_array<tuning>({
    {"radix sort", family::cpu, 4, unbounded, {1, 65536, 2}},
});

}  // namespace volley::detail
