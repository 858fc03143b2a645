#pragma once

#include <volley/detail/primitive/search.hpp>

// The algorithms that are a search for a position.
namespace volley::detail {

count find_first(call& self, const sequence& flags);
/// Whether there is a true flag, or with `wanted` false, whether there is none.
term has_true(call& self, const sequence& flags, bool wanted = true);

/// `test(first[i], second[i])`, as far as the shorter goes.
sequence compared(const sequence& first, const sequence& second, const binary& test);
/// `test(in[i], in[i + 1])`.
sequence compared_with_next(const sequence& in, const binary& test);
unary negated(unary test);
binary negated(binary test);
binary exchanged(binary test);

count adjacent_find(call& self, const sequence& in, const binary& same);
count sorted_until(call& self, const sequence& in, const binary& less);
term is_partitioned(call& self, const sequence& flags);
/// False if the sizes differ.
term equal(call& self, const sequence& first, const sequence& second, const binary& same);
/// `less` takes an element of `first` on its left, and `less_back` one of `second`.
term lexicographical_compare(call& self, const sequence& first, const sequence& second, const binary& less,
                             const binary& less_back);

/// Where the first `length` true flags in a row start, or the number of flags.
count search_run(call& self, const sequence& flags, const count& length);

count partition_point(call& self, const sequence& flags);

/// Sorts copies of both if `same` is empty. Any other equivalence can only be counted, for each element in turn.
term is_permutation(call& self, const sequence& first, const sequence& second, const binary& same);

}  // namespace volley::detail
