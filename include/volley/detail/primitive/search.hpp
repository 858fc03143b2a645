#pragma once

#include <cstdint>

#include <volley/detail/primitive/primitives.hpp>

// The primitives that look for a position. All but `bisect` stop soon after the first match.
namespace volley::detail {

/// `conclusion` of the position of the first true flag, or of their number if there is none. It may load from the
/// ranges that the flags are made of. The result is a cell's value.
term find(call& self, const sequence& flags, const unary& conclusion);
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

/// What a search may assume when a partial match breaks off.
enum class matching : std::uint8_t {
  arbitrary,    ///< Nothing: it starts again one element further on.
  equivalence,  ///< `matches` is one, and also takes two elements of the pattern.
  run,          ///< All elements of the pattern are the same.
};

struct search_job {
  sequence text;
  sequence pattern;
  binary matches;  ///< Of an element of the text and one of the pattern.
  matching kind;
};

/// Where the first match starts, or the size of the text.
count search(call& self, const search_job& job);
/// The same for the last match.
count search_last(call& self, const search_job& job);
/// Where the first `length` true flags in a row start, or the number of flags.
count search_run(call& self, const sequence& flags, const count& length);

/// `out[i]` is the number of elements of `sorted` for which `before(element, values[i])` holds. Those come first.
count bisect(call& self, const sequence& sorted, const sequence& values, const sequence& out, const binary& before);
count bisect(call& self, const sequence& sorted, const term& value, const binary& before);
/// `less` takes an element on its left, and `less_back` the value.
term binary_search(call& self, const sequence& sorted, const term& value, const binary& less, const binary& less_back);
count partition_point(call& self, const sequence& flags);

}  // namespace volley::detail
