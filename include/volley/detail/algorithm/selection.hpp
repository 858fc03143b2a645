#pragma once

#include <volley/detail/core/call.hpp>

// Finding the first elements of an order without sorting them all.
namespace volley::detail {

/// A temporary with the same elements, in order.
sequence sorted_copy(call& self, const sequence& in, const binary& less);

/// Writes the least `k` elements in order, or all if there are fewer. Gives their number.
count copy_least(call& self, const sequence& in, const sequence& out, const count& k, const binary& less);

/// Brings the least `k` elements to the front, in order.
void sort_least(call& self, const sequence& keys, const count& k, const binary& less);

/// Brings the element of that rank to its place, with none greater before it and none less after it.
void place_nth(call& self, const sequence& keys, const count& rank, const binary& less);

/// Writes the positions of the elements in their stable order. Gives their number.
count sort_positions(call& self, const sequence& in, const sequence& out, const binary& less);

}  // namespace volley::detail
