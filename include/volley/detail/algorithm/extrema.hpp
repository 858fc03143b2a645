#pragma once

#include <utility>

#include <volley/detail/core/call.hpp>

// Positions of extreme elements, each found by one reduce. An empty range gives 0.
namespace volley::detail {

/// The first of the smallest.
count min_position(call& self, const sequence& in, const binary& less);
/// The first of the smallest and the last of the largest.
std::pair<count, count> minmax_positions(call& self, const sequence& in, const binary& less);

}  // namespace volley::detail
