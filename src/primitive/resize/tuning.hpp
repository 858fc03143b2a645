#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

inline constexpr auto resize_tuning = std::to_array<tuning>({
    {"resize", family::subgroup, 4, unbounded, {128, 16, 0}},
    {"resize", family::portable, 4, unbounded, {64, 8, 0}},
    {"resize", family::cpu, 4, unbounded, {1, 32768, 1}},
});

}  // namespace volley::detail
