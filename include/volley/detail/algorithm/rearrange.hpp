#pragma once

#include <volley/detail/core/call.hpp>

// Algorithms that move elements. Those that give a count give the end of what they wrote or kept.
namespace volley::detail {

void reverse(call& self, const sequence& elements);
void rotate(call& self, const sequence& elements, const count& middle);
count rotate_copy(call& self, const sequence& in, const count& middle, const sequence& out);
count swap_ranges(call& self, const sequence& first, const sequence& second);
/// Gives whether there was a next one.
term next_permutation(call& self, const sequence& elements, const binary& less);

/// `out[indices[i]] = in[i]` wherever `wanted[i]`.
void scatter(call& self, const sequence& in, const sequence& indices, const sequence& wanted, const sequence& out);

/// Stores `function(x)` for each `x` that passes `test`.
count select_if(call& self, const sequence& in, const sequence& out, const unary& test, const unary& function = {});
count unique(call& self, const sequence& in, const sequence& out, const binary& same);
/// `elements` as the output of their own selection.
sequence in_place(const sequence& elements);

/// `out[i] = test(in[i]) ? value : in[i]`.
count replace(call& self, const sequence& in, const sequence& out, const unary& test, const term& value);
count adjacent_difference(call& self, const sequence& in, const sequence& out, const binary& subtract);

}  // namespace volley::detail
