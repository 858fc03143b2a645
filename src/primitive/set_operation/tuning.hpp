#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

inline constexpr auto set_tuning = std::to_array<tuning>({
    {"set", family::subgroup, 4, unbounded, {256, 15, 4}},
    {"set", family::portable, 4, unbounded, {256, 11, 4}},
    {"set", family::cpu, 4, unbounded, {1, 32768, 4}},
});

}  // namespace volley::detail
