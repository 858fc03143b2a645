#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

/// On a CPU, `items` is the number of rows in a tile.
inline constexpr auto expand_tuning = std::to_array<tuning>({
    {"expand", family::subgroup, 8, unbounded, {256, 7, 16}},
    {"expand", family::portable, 8, unbounded, {256, 7, 16}},
    {"expand", family::cpu, 8, unbounded, {1, 4096, 8}},
});

}  // namespace volley::detail
