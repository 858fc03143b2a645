#pragma once

#include <optional>
#include <volley/detail/core/call.hpp>

namespace volley::detail {

/// Stable: on a tie, `first` goes first. Both inputs are converted to the element type of `first`.
count merge(call& self, const sequence& first, const sequence& second, const sequence& out, const binary& less);

void inplace_merge(call& self, const sequence& elements, const count& middle, const binary& less);

/// Stable and in place. A radix sort if `less` compares numbers that each element gives, else a merge sort.
void sort(call& self, const sequence& keys, const std::optional<sequence>& values, const binary& less);

/// Puts `elements` in the stable order of `keys`, which are uniformly random values of `index_type`, and only read.
void sort_by_random_keys(call& self, const sequence& keys, const sequence& elements);

}  // namespace volley::detail
