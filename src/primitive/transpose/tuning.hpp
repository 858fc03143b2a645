#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

/// The CPU's row has the bytes of its tile in place of items.
inline constexpr auto transpose_tuning = std::to_array<tuning>({
    {"transpose", family::subgroup, 4, unbounded, {512, 8, 0}},
    {"transpose", family::portable, 4, unbounded, {256, 16, 0}},
    {"transpose", family::cpu, 4, unbounded, {1, 16384, 4}},
});

}  // namespace volley::detail
