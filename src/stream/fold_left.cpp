#include "primitive/fold_left.hpp"

#include <volley/detail/fold_left.hpp>
#include <volley/detail/search.hpp>

#include "compile/indices.hpp"
#include "stream/residence.hpp"
#include "stream/sizes.hpp"

namespace volley::detail {

namespace {

void run_folds(call& self, const fold_left_job& job) {
  check_input(self, job.in);
  run_resident(self, {&job.starts, &job.in}, {&job.out, &job.trail}, [&](plan& steps) { plan_fold_left(steps, job); });
}

sequence sorted_copy(call& self, const sequence& in) {
  sequence copy = copy_of(self, in);
  sort(self, copy, std::nullopt, ordered);
  return copy;
}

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

term fold_left(call& self, const sequence& in, const term& init, const binary& advance) {
  const sequence cell = self.temporary(type_of(init), 1);
  run_folds(self, {repeated(init, 1), in, advance, cell});
  return self.value_of(cell);
}

count scan_left(call& self, const sequence& in, const sequence& out, const binary& advance) {
  const sequence to = fit(self, out, in.size(), fault::output_too_short);
  const sequence from = in.first(to.size());
  if (is_idle(self, from)) return 0;
  // The state says whether there is a sum yet.
  const term start = pair_of(zero_of(in.element()), literal(bool_type(), 0));
  const auto extend = [&](const term& state, const term& value) {
    return pair_of(choose(member(state, 1), advance(member(state, 0), value), value), literal(bool_type(), 1));
  };
  run_folds(self, {repeated(start, 1), from, extend, discarding().first(1),
                   transforming(to, type_of(start), [](const term& state) { return member(state, 0); })});
  return to.size();
}

term is_permutation(call& self, const sequence& first, const sequence& second, const binary& same) {
  if (first.size().low() > second.size().high() || second.size().low() > first.size().high())
    return equal(self, first, second, equals);
  if (!same) return equal(self, sorted_copy(self, first), sorted_copy(self, second), equals);
  return find(self, imbalances(self, first, second, same), [&](const term& hit) {
    return operate(bool_type(), "&", equals(hit, first.size().as_term()), equals(hit, second.size().as_term()));
  });
}

}  // namespace volley::detail
