#pragma once

#include <array>

#include "plan/tuning.hpp"

namespace volley::detail {

inline constexpr auto sweep_tuning = std::to_array<tuning>({
    {"sweep", family::subgroup, unbounded, 1 << 17, {256, 8, 4}},
    {"sweep", family::subgroup, unbounded, unbounded, {512, 4, 4}},
    {"sweep", family::portable, unbounded, unbounded, {256, 4, 4}},
    {"sweep", family::cpu, unbounded, unbounded, {1, 16384, 8}},
});

/// For a pass whose functions loop.
inline constexpr auto sweep_loops_tuning = std::to_array<tuning>({
    {"sweep_loops", family::subgroup, unbounded, unbounded, {256, 1, 8}},
    {"sweep_loops", family::portable, unbounded, unbounded, {256, 1, 8}},
    {"sweep_loops", family::cpu, unbounded, unbounded, {1, 1024, 16}},
});

/// The most positions of a pass that shares its launch with others.
inline constexpr std::size_t longest_shared_on_gpu = std::size_t{1} << 20U;
inline constexpr std::size_t longest_shared_on_cpu = std::size_t{1} << 15U;

}  // namespace volley::detail
