#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

inline constexpr auto segmented_reduce_tuning = std::to_array<tuning>({
    {"segmented_reduce", family::subgroup, 4, unbounded, {256, 15, 8}},
    {"segmented_reduce", family::portable, 4, unbounded, {256, 15, 4}},
    {"segmented_reduce", family::cpu, 4, unbounded, {1, 32768, 4}},
});

}  // namespace volley::detail
