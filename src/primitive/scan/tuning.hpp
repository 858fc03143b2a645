#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

inline constexpr auto scan_tuning = std::to_array<tuning>({
    {"scan", family::subgroup, 1, 1 << 20, {256, 48, 0}},
    {"scan", family::subgroup, 1, unbounded, {256, 112, 0}},
    {"scan", family::subgroup, 4, 1 << 18, {256, 12, 0}},
    {"scan", family::subgroup, 4, unbounded, {256, 52, 0}},
    {"scan", family::portable, 4, 1 << 18, {128, 12, 0}},
    {"scan", family::portable, 4, unbounded, {256, 36, 0}},
});

inline constexpr auto scan_runs_tuning = std::to_array<tuning>({
    {"scan_runs", family::subgroup, 8, 1 << 18, {256, 7, 0}},
    {"scan_runs", family::subgroup, 8, unbounded, {256, 23, 0}},
    {"scan_runs", family::portable, 8, 1 << 18, {256, 7, 0}},
    {"scan_runs", family::portable, 8, unbounded, {128, 23, 0}},
});

inline constexpr auto scan_spans_tuning = std::to_array<tuning>({
    {"scan_spans", family::subgroup, 4, unbounded, {256, 20, 6}},
    {"scan_spans", family::portable, 4, unbounded, {256, 12, 6}},
    {"scan_spans", family::cpu, 4, unbounded, {1, 32768, 1}},
});

}  // namespace volley::detail
