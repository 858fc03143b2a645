#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

/// The element is a slot and its value.
inline constexpr auto indexed_tuning = std::to_array<tuning>({
    {"reduce_indexed", family::subgroup, 8, unbounded, {512, 4, 4}},
    {"reduce_indexed", family::subgroup, 64, unbounded, {256, 4, 5}},
    {"reduce_indexed", family::portable, 8, unbounded, {256, 8, 4}},
    {"reduce_indexed", family::cpu, 8, unbounded, {1, 32768, 1}},
});

}  // namespace volley::detail
