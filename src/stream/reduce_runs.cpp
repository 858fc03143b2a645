#include <array>
#include <vector>

#include "stream/residence.hpp"
#include "stream/sizes.hpp"

// A scan of pairs. The first member is twice the number of runs that have ended, plus one if the last element ended
// one; the second is the fold of the last run.
namespace volley::detail {

namespace {

term runs_ended(const term& state) {
  const term word = member(state, 0);
  return operate(type_of(word), ">>", word, literal(type_of(word), 1));
}

term ends_run(const term& state) {
  const term word = member(state, 0);
  return operate(type_of(word), "&", word, literal(type_of(word), 1));
}

term combine_states(const term& left, const term& right, const binary& combine) {
  const type& word = *type_of(left).fields[0].of;
  const term starts_afresh = operate(word, "|", ends_run(left), operate(word, "-", runs_ended(right), ends_run(right)));
  const term ended = operate(word, "+", operate(word, "-", member(left, 0), ends_run(left)), member(right, 0));
  const term folded = choose(starts_afresh, member(right, 1), combine(member(left, 1), member(right, 1)));
  return compose(type_of(left), std::array{ended, folded});
}

term next_index(const term& index) { return operate(index_type(), "+", index, literal(index_type(), 1)); }

}  // namespace

count reduce_runs(call& self, const sequence& keys, const sequence& values, const sequence& keys_out,
                  const sequence& values_out, const binary& same, const binary& combine) {
  self.depend_on(keys.origin().source);
  const sequence folded = fit(self, values, keys.size(), fault::input_too_short);
  const count size = self.failed() ? keys.size() : folded.size();
  sequence labels = keys.first(size);
  if (overlaps(labels, keys_out) || overlaps(labels, values_out)) {
    labels = self.temporary(keys.element(), size);
    map(self, keys.first(size), labels);
  }
  open_output run_keys(self, keys_out, size);
  open_output run_values(self, values_out, size);

  const type& word = unsigned_type(size.high() < std::size_t{1} << 31U ? 4 : 8);
  const type& state = pair_type(word, values.element());
  lineage origin = labels.origin();
  origin += folded.origin();
  const auto has_next = [&](const term& index) { return ordered(next_index(index), size.as_term()); };

  const sequence states = tabulated(state, size, origin, [&](const term& index) {
    // The last element is compared with itself, which spares a branch around the load.
    const term neighbour = choose(has_next(index), next_index(index), index);
    const term continues = operate(bool_type(), "&", has_next(index),
                                   convert(bool_type(), same(labels.load(index), labels.load(neighbour))));
    return compose(state, std::array{choose(continues, literal(word, 0), literal(word, 3)), folded.load(index)});
  });
  // A run's key is that of its first element.
  const sequence results = sink(state, size, origin, [&](const term& index, const term& scanned) {
    const term zero = literal(index_type(), 0);
    const term ended = convert(index_type(), runs_ended(scanned));
    const term first_key = choose(equals(index, zero), run_keys.target().store(zero, labels.load(zero)), nothing());
    const term next_key =
        choose(has_next(index), run_keys.target().store(ended, labels.load(next_index(index))), nothing());
    const term value =
        run_values.target().store(operate(index_type(), "-", ended, literal(index_type(), 1)), member(scanned, 1));
    return sequenced(first_key, choose(ends_run(scanned), sequenced(value, next_key), nothing()));
  });

  const sequence total = self.temporary(index_type(), 1);
  const std::vector<std::byte> zeros(values.element().size);
  scan(self, {.in = states,
              .out = results,
              .combine = [&](const term& left, const term& right) { return combine_states(left, right, combine); },
              .init = compose(state, std::array{literal(word, 1), constant(values.element(), zeros.data())}),
              .total = transforming(total, state, runs_ended)});
  const count runs(self.value_of(total), 0, size.high());
  return run_values.close(run_keys.close(runs));
}

}  // namespace volley::detail
