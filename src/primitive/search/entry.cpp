#include "primitive/search/search.hpp"

#include "ir/indices.hpp"
#include "primitive/sizes.hpp"
#include "staging/residence.hpp"

namespace volley::detail {

namespace {

/// A cell that gets `conclusion` of the position that a kernel stores to `target`.
struct concluding_cell {
  concluding_cell(call& self, const unary& conclusion)
      : cell(self.temporary(type_of(conclusion(parameter(index_type()))), 1)),
        target(transforming(cell, index_type(), conclusion)) {}

  sequence cell;
  sequence target;
};

/// `place` says where in the text the match at a start lies.
count search_from(call& self, const search_job& job, const unary& place) {
  check_input(self, job.text);
  self.depend_on(job.pattern.dependency());
  const count starts = job.text.size() + 1 - job.pattern.size();
  const concluding_cell result(self, [&](const term& start) {
    return choose(ordered(start, starts.as_term()), place(start), job.text.size().as_term());
  });
  run_resident(self, {&job.text, &job.pattern}, {},
               [&](plan& steps) { plan_search(steps, job, starts, result.target); });
  return {self.value_of(result.cell), 0, job.text.size().high()};
}

term bisect_one(call& self, const sequence& sorted, const term& value, const binary& before, const unary& conclusion) {
  const concluding_cell result(self, conclusion);
  bisect(self, sorted, repeated(value, 1), result.target, before);
  return self.value_of(result.cell);
}

}  // namespace

term find(call& self, const sequence& flags, const unary& conclusion) {
  check_input(self, flags);
  const concluding_cell result(self, conclusion);
  run_resident(self, {&flags}, {&result.target}, [&](plan& steps) { plan_find(steps, flags, result.target); });
  return self.value_of(result.cell);
}

count search(call& self, const search_job& job) { return search_from(self, job, std::identity()); }

count search_last(call& self, const search_job& job) {
  const term last_start = (job.text.size() - job.pattern.size()).as_term();
  return search_from(self, {reversed(job.text), reversed(job.pattern), job.matches, job.kind},
                     [&](const term& start) { return index_minus(last_start, start); });
}

count bisect(call& self, const sequence& sorted, const sequence& values, const sequence& out, const binary& before) {
  check_input(self, sorted);
  self.depend_on(values.dependency());
  const sequence to = fit(self, out, values.size(), fault::output_too_short);
  const sequence from = values.first(to.size());
  if (is_idle(self, from)) return 0;
  run_resident(self, {&sorted, &from}, {&to}, [&](plan& steps) { plan_bisect(steps, sorted, from, to, before); });
  return to.size();
}

count bisect(call& self, const sequence& sorted, const term& value, const binary& before) {
  return {bisect_one(self, sorted, value, before, std::identity()), 0, sorted.size().high()};
}

term binary_search(call& self, const sequence& sorted, const term& value, const binary& less, const binary& less_back) {
  return bisect_one(self, sorted, value, less, [&](const term& position) {
    return choose(ordered(position, sorted.size().as_term()), negated(less_back)(value, sorted.load(position)),
                  literal(bool_type(), 0));
  });
}

}  // namespace volley::detail
