#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

inline constexpr auto reduce_lines_tuning = std::to_array<tuning>({
    {"reduce_lines", family::subgroup, 4, unbounded, {1024, 8, 2}},
    {"reduce_lines", family::portable, 4, unbounded, {256, 8, 8}},
    {"reduce_lines", family::cpu, 4, unbounded, {1, 32768, 2}},
});

inline constexpr auto scan_lines_tuning = std::to_array<tuning>({
    {"scan_lines", family::subgroup, 4, unbounded, {128, 16, 0}},
    {"scan_lines", family::portable, 4, unbounded, {64, 8, 0}},
    {"scan_lines", family::cpu, 4, unbounded, {1, 32768, 2}},
});

}  // namespace volley::detail
