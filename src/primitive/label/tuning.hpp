#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

/// On a GPU, the items are the work-items that share the contacts of 32 pixels.
inline constexpr auto label_tuning = std::to_array<tuning>({
    {"label", family::subgroup, 4, unbounded, {256, 4, 0}},
    {"label", family::portable, 4, unbounded, {256, 4, 0}},
    {"label", family::cpu, 4, unbounded, {1, 65536, 1}},
});

}  // namespace volley::detail
