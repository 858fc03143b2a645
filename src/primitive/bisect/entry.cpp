#include <functional>

#include "ir/indices.hpp"
#include "primitive/bisect/bisect.hpp"
#include "primitive/search/search.hpp"
#include "primitive/sizes.hpp"
#include "staging/run.hpp"

namespace volley::detail {
namespace {

term bisect_one(call& self, const sequence& sorted, const term& value, const binary& before, const unary& conclusion) {
  const concluding_cell result(self, conclusion);
  bisect(self, sorted, repeated(value, 1), result.target, before);
  return self.value_of(result.cell);
}

}  // namespace

void describe(outline& to, const bisect_job& job) {
  const auto& [sorted, values, out, before] = job;
  to.reads(sorted).reads(values).writes(out, index_type()).function(before, sorted.element(), values.element());
}

count bisect(call& self, const sequence& sorted, const sequence& values, const sequence& out, const binary& before) {
  require_end(self, sorted);
  const sequence to = room_for(self, values, out);
  const sequence from = values.first(to.size());
  if (is_idle(self, from)) return 0;
  run(self, bisect_job{sorted, from, to, before}, plan_bisect);
  return to.size();
}

count bisect(call& self, const sequence& sorted, const term& value, const binary& before) {
  return {bisect_one(self, sorted, value, before, std::identity()), 0, sorted.size().high()};
}

term binary_search(call& self, const sequence& sorted, const term& value, const binary& less, const binary& less_back) {
  return bisect_one(self, sorted, value, less, [&](const term& position) {
    return choose(ordered(position, sorted.size().as_term()), is_not(less_back(value, sorted.load(position))),
                  literal(bool_type(), 0));
  });
}

}  // namespace volley::detail
