#pragma once

#include <optional>
#include <volley/detail/core/call.hpp>

namespace volley::detail {

/// Stable: on a tie, `first` goes first. Both inputs are converted to the element type of `first`.
count merge(call& self, const sequence& first, const sequence& second, const sequence& out, const binary& less);

void inplace_merge(call& self, const sequence& elements, const count& middle, const binary& less);

/// Stable and in place. A radix sort if `less` is a scalar's plain order or its reverse, else a merge sort.
void sort(call& self, const sequence& keys, const std::optional<sequence>& values, const binary& less);

}  // namespace volley::detail
