#include <array>
#include <cstdint>
#include <limits>

#include <volley/detail/algorithm/compare.hpp>
#include <volley/detail/algorithm/extrema.hpp>

#include <volley/detail/primitive/reduce.hpp>

#include "ir/indices.hpp"

namespace volley::detail {

namespace {

sequence numbered(const sequence& in) { return paired(in, counting(index_literal(0), in.size())); }

count as_position(const sequence& in, const term& index) {
  return {minimum(convert(index_type(), index), in.size().as_term()), 0, in.size().high()};
}

// A small scalar in its plain order fits one word with its position. The smallest word is then the answer, and `min`
// commutes, which makes for the faster reduce.

const type& word_type() { return scalar_type(type_kind::signed_integer, 8); }

bool fits_word(const sequence& in, direction order) {
  return order != direction::unknown && in.element().size <= 4 &&
         in.size().high() < std::numeric_limits<std::uint32_t>::max();
}

/// An `int` that orders as the value does.
term rank_of(const term& value) {
  const type& of = type_of(value);
  const type& rank = scalar_type(type_kind::signed_integer, 4);
  if (&of == &unsigned_type(4))
    return operate(rank, "^", convert(rank, value), literal(rank, std::numeric_limits<std::int32_t>::min()));
  if (!of.holds_floats()) return convert(rank, value);
  const term most = literal(rank, std::numeric_limits<std::int32_t>::max());
  const term bits = reinterpret(rank, convert(sum_type(of), value));
  const term magnitude = operate(rank, "&", bits, most);
  const term rounded = choose(ordered(bits, literal(rank, 0)), operate(rank, "-", magnitude), magnitude);
  return choose(equals(value, value), rounded, most);
}

term word_of(const term& entry, direction order) {
  const term rank = rank_of(member(entry, 0));
  const term high = convert(index_type(), order == direction::ascending ? rank : operate(type_of(rank), "~", rank));
  const term low = convert(index_type(), convert(unsigned_type(4), member(entry, 1)));
  return convert(word_type(), operate(index_type(), "|", operate(index_type(), "<<", high, index_literal(32)), low));
}

term flipped_word(const term& word) { return operate(word_type(), "~", word); }

term smallest_words(call& self, const sequence& words) {
  const type& of = words.element();
  return reduce(self, words, convert(of, literal(word_type(), std::numeric_limits<std::int64_t>::max())),
                [&](const term& left, const term& right) { return builtin(of, "min", {left, right}); });
}

count word_position(const sequence& in, const term& word) { return as_position(in, convert(unsigned_type(4), word)); }

// Any other element is paired with its position. The reduce starts from one at no position, which `less` never sees.

term no_entry(const sequence& in) { return pair_of(zero_of(in.element()), index_literal(-1)); }

term later_if(const binary& wins, const term& earlier, const term& later) {
  const term is_first = equals(member(earlier, 1), index_literal(-1));
  return choose(choose(is_first, is_first, wins(member(later, 0), member(earlier, 0))), later, earlier);
}

}  // namespace

count min_position(call& self, const sequence& in, const binary& less) {
  if (const direction order = direction_of(less, in.element()); fits_word(in, order)) {
    const auto pack = [order](const term& entry) { return word_of(entry, order); };
    return word_position(in, smallest_words(self, transformed(numbered(in), word_type(), pack)));
  }
  const auto pick = [&](const term& earlier, const term& later) { return later_if(less, earlier, later); };
  return as_position(in, member(reduce(self, numbered(in), no_entry(in), pick), 1));
}

std::pair<count, count> minmax_positions(call& self, const sequence& in, const binary& less) {
  if (const direction order = direction_of(less, in.element()); fits_word(in, order)) {
    const type& two =
        intern({.kind = type_kind::vector, .size = 16, .alignment = 16, .lane = &word_type(), .lanes = 2});
    const term words = smallest_words(self, transformed(numbered(in), two, [&](const term& entry) {
                                        const term word = word_of(entry, order);
                                        return compose(two, std::array{word, flipped_word(word)});
                                      }));
    return {word_position(in, member(words, 0)), word_position(in, flipped_word(member(words, 1)))};
  }
  const binary not_less = negated(less);
  const auto pick = [&](const term& earlier, const term& later) {
    return pair_of(later_if(less, member(earlier, 0), member(later, 0)),
                   later_if(not_less, member(earlier, 1), member(later, 1)));
  };
  const term none = pair_of(no_entry(in), no_entry(in));
  const auto twice = [](const term& entry) { return pair_of(entry, entry); };
  const term both = reduce(self, transformed(numbered(in), type_of(none), twice), none, pick);
  return {as_position(in, member(member(both, 0), 1)), as_position(in, member(member(both, 1), 1))};
}

}  // namespace volley::detail
