#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

inline constexpr auto reduce_tuning = std::to_array<tuning>({
    {"reduce", family::subgroup, 1, unbounded, {512, 64, 3}},
    {"reduce", family::subgroup, 4, unbounded, {512, 16, 3}},
    {"reduce", family::portable, 4, unbounded, {256, 16, 4}},
    {"reduce", family::cpu, 4, unbounded, {1, 32768, 32}},
});

}  // namespace volley::detail
