#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

inline constexpr auto fold_left_tuning = std::to_array<tuning>({
    {"fold_left", family::subgroup, 4, unbounded, {64, 1, 32}},
    {"fold_left", family::portable, 4, unbounded, {64, 1, 32}},
});

}  // namespace volley::detail
