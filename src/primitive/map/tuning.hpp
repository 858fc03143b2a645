#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

inline constexpr auto map_tuning = std::to_array<tuning>({
    {"map", family::subgroup, 1, unbounded, {256, 16, 0}},
    {"map", family::subgroup, 2, unbounded, {256, 8, 0}},
    {"map", family::subgroup, 4, unbounded, {256, 8, 0}},
    {"map", family::portable, 1, unbounded, {256, 16, 0}},
    {"map", family::portable, 4, unbounded, {256, 8, 0}},
    {"map", family::cpu, 4, unbounded, {1, 16384, 128}},
});

inline constexpr auto map_blocks_tuning = std::to_array<tuning>({
    {"map_blocks", family::subgroup, 4, unbounded, {256, 16, 0}},
    {"map_blocks", family::portable, 4, unbounded, {256, 4, 0}},
    {"map_blocks", family::cpu, 4, unbounded, {1, 16384, 16}},
});

inline constexpr auto map_loops_tuning = std::to_array<tuning>({
    {"map_loops", family::subgroup, unbounded, 1 << 21, {128, 1, 0}},
    {"map_loops", family::subgroup, unbounded, unbounded, {256, 4, 0}},
    {"map_loops", family::portable, unbounded, unbounded, {128, 1, 0}},
    {"map_loops", family::cpu, unbounded, unbounded, {1, 128, 0}},
});

}  // namespace volley::detail
