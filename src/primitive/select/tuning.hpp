#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

inline constexpr auto select_tuning = std::to_array<tuning>({
    {"select", family::nvidia, 4, 1 << 18, {256, 8, 0}},
    {"select", family::nvidia, 1, unbounded, {128, 48, 0}},
    {"select", family::nvidia, 4, unbounded, {512, 40, 0}},
    {"select", family::nvidia, 8, 1 << 18, {256, 8, 0}},
    {"select", family::nvidia, 8, unbounded, {256, 40, 0}},
});

inline constexpr auto select_spans_tuning = std::to_array<tuning>({
    {"select_spans", family::nvidia, 4, unbounded, {256, 11, 6}},
    {"select_spans", family::portable, 4, unbounded, {256, 11, 6}},
    {"select_spans", family::cpu, 4, unbounded, {1, 32768, 1}},
});

}  // namespace volley::detail
