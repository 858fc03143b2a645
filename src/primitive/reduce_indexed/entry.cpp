#include <volley/detail/primitive/map.hpp>
#include <volley/detail/primitive/reduce_indexed.hpp>

#include "ir/access.hpp"
#include "ir/node.hpp"
#include "primitive/reduce_indexed/reduce_indexed.hpp"
#include "primitive/sizes.hpp"
#include "staging/streaming.hpp"

namespace volley::detail {

namespace {

/// A copy of what a filter keeps.
sequence unfiltered(call& self, const passed_range& range) {
  const auto* const kept = std::get_if<sieve>(&range);
  return kept != nullptr ? copy_of(self, *kept) : std::get<sequence>(range);
}

bool keep_the_same(const sieve& one, const sieve& other) {
  const term position = parameter(index_type());
  return one.flagged.size().same_as(other.flagged.size()) &&
         (one.last_filter == other.last_filter ||
          same_value(*member(one.flagged.load(position), 1), *member(other.flagged.load(position), 1)));
}

/// Whether a plain range is as long as a filtered one was before its filter. Whoever wrote that may think that it is
/// filtered too.
bool looks_aligned(const passed_range& filtered, const passed_range& plain) {
  return std::holds_alternative<sieve>(filtered) && std::holds_alternative<sequence>(plain) &&
         std::get<sieve>(filtered).flagged.size().high() != 0 &&
         std::get<sieve>(filtered).flagged.size().high() == std::get<sequence>(plain).size().high();
}

/// Pairs of an index and its value, each beside whether it is kept.
sequence flagged_items(call& self, const passed_range& values, const passed_range& indices) {
  const auto* const kept_values = std::get_if<sieve>(&values);
  const auto* const kept_indices = std::get_if<sieve>(&indices);
  if (kept_values != nullptr && kept_indices != nullptr && keep_the_same(*kept_values, *kept_indices)) {
    const auto rearrange = [](const term& both) {
      const term index = member(both, 0);
      return pair_of(pair_of(member(index, 0), member(member(both, 1), 0)), member(index, 1));
    };
    const sequence both = paired(kept_indices->flagged, kept_values->flagged);
    return transformed(both, type_of(rearrange(parameter(both.element()))), rearrange);
  }
  if (looks_aligned(values, indices) || looks_aligned(indices, values)) {
    self.fail({errc::invalid_argument,
               "only one input is filtered, so the two would not stay side by side: filter a zip of "
               "them, and transform that into each"});
  }
  const sequence plain_values = unfiltered(self, values);
  const sequence plain_indices = fit(self, unfiltered(self, indices), plain_values.size(), fault::input_too_short);
  return with_flags(paired(plain_indices, as_long_as(self, plain_values, plain_indices)),
                    [](const term&) { return literal(bool_type(), 1); });
}

/// The output stays on the device while the items pass through.
void stream_indexed(call& self, const indexed_job& job) {
  indexed_job own = job;
  const bool is_apart = job.out.origin().on_host || overlaps(job.in, job.out);
  if (is_apart) own.out = copy_of(self, job.out);
  for_each_chunk(self, {job.in}, [&](pipeline& pipe, const chunk& part) {
    own.in = part.in;
    return pipe.pass(own, plan_reduce_indexed);
  });
  if (is_apart) map(self, own.out, job.out);
}

}  // namespace

void describe(outline& to, const indexed_job& job) {
  const auto& [in, out, combine] = job;
  to.reads(in).reads(out).may_write(out).function(combine, job.accumulator());
}

void reduce_indexed(call& self, const passed_range& values, const passed_range& indices, const sequence& out,
                    const type& accumulator, const binary& combine) {
  require_end(self, out);
  const sequence items = flagged_items(self, values, indices);
  if (is_idle(self, items)) return;

  const type& slot = counter_type(out.size().high() + 1);
  const auto with_slot = [&slot, &accumulator, size = out.size()](const term& flagged) {
    const term index = convert(index_type(), member(member(flagged, 0), 0));
    const term none = literal(slot, -1);
    const term complaint = report_fault(fault::index_out_of_range, {index, size.as_term()});
    const term checked = choose(ordered(index, size.as_term()), convert(slot, index), sequenced(complaint, none));
    return pair_of(choose(member(flagged, 1), checked, none), convert(accumulator, member(member(flagged, 0), 1)));
  };
  run(self, indexed_job{transformed(items, pair_type(slot, accumulator), with_slot), out, combine}, plan_reduce_indexed,
      stream_indexed);
}

}  // namespace volley::detail
