#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

inline constexpr auto find_tuning = std::to_array<tuning>({
    {"find", family::subgroup, 4, unbounded, {256, 16, 5}},
    {"find", family::portable, 4, unbounded, {256, 16, 4}},
    {"find", family::cpu, 4, unbounded, {1, 16384, 1}},
});

inline constexpr auto search_tuning = std::to_array<tuning>({
    {"search", family::subgroup, 4, unbounded, {256, 8, 6}},
    {"search", family::portable, 4, unbounded, {256, 8, 4}},
    {"search", family::cpu, 4, unbounded, {1, 16384, 1}},
});

}  // namespace volley::detail
