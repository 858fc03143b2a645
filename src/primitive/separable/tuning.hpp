#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

inline constexpr auto separable_tuning = std::to_array<tuning>({
    {"separable", family::subgroup, 4, unbounded, {128, 16, 0}},
    {"separable", family::portable, 4, unbounded, {256, 8, 0}},
    {"separable", family::cpu, 4, unbounded, {1, 32768, 1}},
});

}  // namespace volley::detail
