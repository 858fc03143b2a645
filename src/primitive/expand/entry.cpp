#include <volley/detail/primitive/expand.hpp>

#include <algorithm>

#include "ir/indices.hpp"
#include "primitive/expand/expand.hpp"
#include "primitive/sizes.hpp"
#include "staging/run.hpp"

namespace volley::detail {

namespace {

bool is_discarded(const type& element) {
  return &element == &ignored_type() ||
         (!element.fields.empty() &&
          std::ranges::all_of(element.fields, [](const field& part) { return is_discarded(*part.of); }));
}

/// A negative count is zero.
term as_count(const term& number) {
  const type& of = type_of(number);
  if (of.kind == type_kind::signed_integer) return maximum(number, literal(of, 0));
  return &of == &index_type() ? minimum(number, index_literal(most_counted)) : number;
}

}  // namespace

void describe(outline& to, const counted_output& out) {
  const auto& [elements, total] = out;
  to.writes(total, index_type()).number(elements ? 1 : 0);
  if (elements) to.may_write(*elements);
}

void describe(outline& to, const expand_job& job) {
  const auto& [counts, make, out, start] = job;
  describe(to.reads(counts).function(make, index_type()).value(start), out);
}

count produce(call& self, const sequence& out, std::size_t most,
              const std::function<void(const counted_output&)>& run_job) {
  const count room = smaller(out.size(), std::min(most, unbounded));
  const auto run_into = [&](const std::optional<sequence>& elements) {
    const sequence cell = self.temporary(index_type(), 1);
    const auto checked = [given = room.as_term()](const term& total) {
      const term complaint = report_fault(fault::output_too_short, {total, given});
      return choose(ordered(given, total), sequenced(complaint, index_literal(0)), total);
    };
    run_job({elements, most < unbounded && most <= room.low() ? cell : transforming(cell, index_type(), checked)});
    return count(self.value_of(cell), 0, room.high());
  };
  if (is_discarded(out.element())) return run_into(std::nullopt);
  if (!out.origin().must_wait) return run_into(out.first(self.failed() && most == 0 ? out.size() : room));

  // The caller's memory may end right after what is needed.
  count needed = resolve(self, run_into(std::nullopt));
  if (self.failed()) return 0;
  if (needed.high() > 0) run_into(out.first(needed));
  return needed;
}

count expand(call& self, const sequence& counts, const sequence& out, const binary& make) {
  if (is_idle(self, counts)) return 0;
  const sequence numbers = transformed(counts, index_type(), as_count);
  return produce(self, out, unbounded,
                 [&](const counted_output& to) { run(self, expand_job{numbers, make, to}, plan_expand); });
}

}  // namespace volley::detail
