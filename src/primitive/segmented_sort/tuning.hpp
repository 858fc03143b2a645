#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

inline constexpr auto segmented_sort_tuning = std::to_array<tuning>({
    {"segmented_sort", family::subgroup, 4, unbounded, {256, 16, 12}},
    {"segmented_sort", family::portable, 4, unbounded, {256, 8, 12}},
    {"segmented_sort", family::cpu, 4, unbounded, {1, 8192, 16}},
});

}  // namespace volley::detail
