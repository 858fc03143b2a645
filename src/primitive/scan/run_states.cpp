#include "primitive/scan/run_states.hpp"

#include <array>

#include "ir/indices.hpp"

namespace volley::detail {

sequence run_ends(const sequence& keys, const binary& same) {
  return tabulated(bool_type(), keys.size(), keys.origin(), [keys, same](const term& index) {
    const term next = index_after(index);
    const term has_next = ordered(next, keys.size().as_term());
    // The last element is compared with itself, which spares a branch around the load.
    const term is_same = convert(bool_type(), same(keys.load(index), keys.load(choose(has_next, next, index))));
    return is_not(operate(bool_type(), "&", has_next, is_same));
  });
}

sequence run_states(const sequence& values, const sequence& ends) {
  const type& word = unsigned_type(ends.size().high() < std::size_t{1} << 31U ? 4 : 8);
  const auto word_of = [&word](const term& is_end) { return choose(is_end, literal(word, 3), literal(word, 0)); };
  return paired(transformed(ends, word, word_of), values);
}

term first_state(const type& state, const term& filler) {
  return compose(state, std::array{literal(*state.fields[0].of, 1), filler});
}

term runs_ended(const term& state) {
  const term word = member(state, 0);
  return operate(type_of(word), ">>", word, literal(type_of(word), 1));
}

term ends_run(const term& state) {
  const term word = member(state, 0);
  return operate(type_of(word), "&", word, literal(type_of(word), 1));
}

binary combining_states(const binary& combine) {
  return [combine](const term& left, const term& right) {
    const type& word = *type_of(left).fields[0].of;
    const term starts_afresh =
        operate(word, "|", ends_run(left), operate(word, "-", runs_ended(right), ends_run(right)));
    const term ended = operate(word, "+", operate(word, "-", member(left, 0), ends_run(left)), member(right, 0));
    const term folded = choose(starts_afresh, member(right, 1), combine(member(left, 1), member(right, 1)));
    return compose(type_of(left), std::array{ended, folded});
  };
}

scan_job restarting_after(const sequence& ends, const scan_job& job) {
  const sequence states = run_states(job.in, ends);
  const auto result_of = [job](const term& state) {
    const term folded = member(state, 1);
    return job.exclusive ? choose(ends_run(state), job.init, job.combine(job.init, folded)) : folded;
  };
  return {.in = states,
          .out = transforming(job.out, states.element(), result_of),
          .combine = combining_states(job.combine),
          .init = job.exclusive ? first_state(states.element(), job.init) : nullptr,
          .exclusive = job.exclusive};
}

}  // namespace volley::detail
