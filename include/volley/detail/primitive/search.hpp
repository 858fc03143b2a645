#pragma once

#include <cstdint>

#include <volley/detail/core/call.hpp>

// The primitives that look for a position. All but `bisect` stop soon after the first match.
namespace volley::detail {

/// `conclusion` of the position of the first true flag, or of their number if there is none. It may load from the
/// ranges that the flags are made of. The result is a cell's value.
term find(call& self, const sequence& flags, const unary& conclusion);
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
/// `out[i]` is the number of elements of `sorted` for which `before(element, values[i])` holds. Those come first.
count bisect(call& self, const sequence& sorted, const sequence& values, const sequence& out, const binary& before);
count bisect(call& self, const sequence& sorted, const term& value, const binary& before);
/// `less` takes an element on its left, and `less_back` the value.
term binary_search(call& self, const sequence& sorted, const term& value, const binary& less, const binary& less_back);
}  // namespace volley::detail
