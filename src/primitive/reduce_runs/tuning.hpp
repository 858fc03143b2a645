#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

inline constexpr auto reduce_runs_tuning = std::to_array<tuning>({
    {"reduce runs", family::nvidia, 8, 1 << 18, {256, 7, 0}},
    {"reduce runs", family::nvidia, 8, unbounded, {256, 23, 0}},
    {"reduce runs", family::portable, 8, unbounded, {128, 15, 8}},
    {"reduce runs", family::cpu, 8, unbounded, {1, 32768, 1}},
});

}  // namespace volley::detail
