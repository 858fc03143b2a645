#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

inline constexpr auto select_tuning = std::to_array<tuning>({
    {"select", family::subgroup, 4, 1 << 18, {256, 8, 0}},
    {"select", family::subgroup, 1, unbounded, {128, 48, 0}},
    {"select", family::subgroup, 4, unbounded, {512, 40, 0}},
    {"select", family::subgroup, 8, 1 << 18, {256, 8, 0}},
    {"select", family::subgroup, 8, unbounded, {256, 40, 0}},
    {"select", family::portable, 4, 1 << 18, {256, 7, 0}},
    {"select", family::portable, 4, unbounded, {128, 31, 0}},
    {"select", family::cpu, 4, unbounded, {1, 32768, 1}},
});

}  // namespace volley::detail
