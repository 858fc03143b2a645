#include <volley/detail/algorithm/compare.hpp>
#include <volley/detail/algorithm/selection.hpp>

#include "ir/indices.hpp"
#include "primitive/fold_left/fold_left.hpp"

namespace volley::detail {

namespace {

/// For each element of `first`, whether the two ranges have different numbers of its like.
sequence imbalances(call& self, const sequence& first, const sequence& second, const binary& same) {
  const sequence pairs = paired(first, second);
  const type& state = pair_type(first.element(), index_type());
  const auto start = [](const term& value) { return pair_of(value, index_literal(0)); };
  const auto tally = [&](const term& so_far, const term& both) {
    const term value = member(so_far, 0);
    const auto is_like = [&](std::size_t side) { return convert(index_type(), same(value, member(both, side))); };
    const term gained = index_plus(member(so_far, 1), is_like(0));
    return pair_of(value, index_minus(gained, is_like(1)));
  };
  sequence flags = self.temporary(bool_type(), pairs.size());
  run_folds(self, {transformed(first.first(pairs.size()), state, start), pairs, tally,
                   transforming(flags, state, [](const term& ended) { return member(ended, 1); })});
  return flags;
}

}  // namespace

term is_permutation(call& self, const sequence& first, const sequence& second, const binary& same) {
  if (first.size().low() > second.size().high() || second.size().low() > first.size().high())
    return equal(self, first, second, equals);
  if (!same) return equal(self, sorted_copy(self, first, ordered), sorted_copy(self, second, ordered), equals);
  return find(self, imbalances(self, first, second, same), [&](const term& hit) {
    return operate(bool_type(), "&", equals(hit, first.size().as_term()), equals(hit, second.size().as_term()));
  });
}

}  // namespace volley::detail
