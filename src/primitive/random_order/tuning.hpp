#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

inline constexpr auto random_order_tuning = std::to_array<tuning>({
    {"random_order", family::subgroup, 8, unbounded, {256, 4, 64}},
    {"random_order", family::portable, 8, unbounded, {256, 4, 64}},
});

}  // namespace volley::detail
