#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

inline constexpr auto bisect_tuning = std::to_array<tuning>({
    {"bisect", family::subgroup, 4, unbounded, {256, 1, 32}},
    {"bisect", family::portable, 4, unbounded, {256, 1, 32}},
    {"bisect", family::cpu, 4, unbounded, {1, 8, 4}},
});

inline constexpr auto bisect_samples_tuning = std::to_array<tuning>({
    {"bisect_samples", family::subgroup, 4, unbounded, {512, 4, 2}},
    {"bisect_samples", family::portable, 4, unbounded, {256, 4, 6}},
});

}  // namespace volley::detail
