#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

inline constexpr auto reduce_runs_tuning = std::to_array<tuning>({
    {"reduce_runs", family::subgroup, 8, 1 << 18, {256, 7, 0}},
    {"reduce_runs", family::subgroup, 8, unbounded, {256, 23, 0}},
    {"reduce_runs", family::portable, 8, 1 << 18, {256, 7, 0}},
    {"reduce_runs", family::portable, 8, unbounded, {128, 31, 0}},
    {"reduce_runs", family::cpu, 8, unbounded, {1, 32768, 1}},
});

}  // namespace volley::detail
