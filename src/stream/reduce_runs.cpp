#include "stream/residence.hpp"
#include "stream/run_states.hpp"
#include "stream/sizes.hpp"

namespace volley::detail {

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

  const sequence states = run_states(folded, run_ends(labels, same));
  const type& state = states.element();
  // A run's key is that of its first element.
  const sequence results = sink(state, size, states.origin(), [&](const term& index, const term& scanned) {
    const term zero = literal(index_type(), 0);
    const term next = operate(index_type(), "+", index, literal(index_type(), 1));
    const term ended = convert(index_type(), runs_ended(scanned));
    const term first_key = choose(equals(index, zero), run_keys.target().store(zero, labels.load(zero)), nothing());
    const term next_key =
        choose(ordered(next, size.as_term()), run_keys.target().store(ended, labels.load(next)), nothing());
    const term value =
        run_values.target().store(operate(index_type(), "-", ended, literal(index_type(), 1)), member(scanned, 1));
    return sequenced(first_key, choose(ends_run(scanned), sequenced(value, next_key), nothing()));
  });

  const sequence total = self.temporary(index_type(), 1);
  scan(self, {.in = states,
              .out = results,
              .combine = combining_states(combine),
              .init = first_state(state, zero_of(values.element())),
              .total = transforming(total, state, runs_ended)});
  const count runs(self.value_of(total), 0, size.high());
  return run_values.close(run_keys.close(runs));
}

}  // namespace volley::detail
