#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

inline constexpr auto top_lines_tuning = std::to_array<tuning>({
    {"top_lines", family::subgroup, 4, unbounded, {256, 32, 4}},
    {"top_lines", family::portable, 4, unbounded, {256, 16, 4}},
    {"top_lines", family::cpu, 4, unbounded, {1, 32768, 2}},
});

}  // namespace volley::detail
