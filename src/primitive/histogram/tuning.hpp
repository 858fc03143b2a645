#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

inline constexpr auto histogram_tuning = std::to_array<tuning>({
    {"histogram", family::subgroup, 1, unbounded, {512, 32, 3}},
    {"histogram", family::subgroup, 4, unbounded, {512, 16, 3}},
    {"histogram", family::portable, 4, unbounded, {256, 16, 4}},
    {"histogram", family::cpu, 4, unbounded, {1, 65536, 2}},
});

}  // namespace volley::detail
