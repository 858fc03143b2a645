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
    {"scan_lines", family::subgroup, 4, unbounded, {512, 16, 2}},
    {"scan_lines", family::portable, 4, unbounded, {256, 8, 4}},
    {"scan_lines", family::cpu, 4, unbounded, {1, 32768, 2}},
});

/// A group has a line, so there must be as many lines as groups for all compute units.
inline constexpr auto reduce_rows_tuning = std::to_array<tuning>({
    {"reduce_rows", family::subgroup, 4, unbounded, {256, 16, 2}},
    {"reduce_rows", family::portable, 4, unbounded, {256, 8, 2}},
});

inline constexpr auto scan_rows_tuning = std::to_array<tuning>({
    {"scan_rows", family::subgroup, 4, unbounded, {256, 8, 4}},
    {"scan_rows", family::portable, 4, unbounded, {256, 8, 4}},
});

}  // namespace volley::detail
