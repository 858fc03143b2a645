#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

inline constexpr auto set_tuning = std::to_array<tuning>({
    {"set", family::subgroup, 4, 1 << 18, {256, 7, 0}},
    {"set", family::subgroup, 4, unbounded, {128, 29, 0}},
    {"set", family::portable, 4, unbounded, {256, 15, 0}},
    {"set", family::cpu, 4, unbounded, {1, 32768, 4}},
});

}  // namespace volley::detail
