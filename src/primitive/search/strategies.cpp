#include "primitive/search/search.hpp"

#include <algorithm>

#include "primitive/planners.hpp"

namespace volley::detail {

namespace {

/// Flags say nothing of the elements behind them, so all searches are tuned as for these.
constexpr std::size_t usual_bytes = 4;

/// The launches of kernels/search/first_hit.cl.
void launch_first_hit(plan& steps, const program& built, std::size_t groups) {
  if (groups == 1) return steps.launch(built, "find_hit", 1, {storage_ptr(), storage_ptr()});
  const storage_ptr hits = steps.scratch(groups * sizeof(std::uint64_t));
  const storage_ptr tickets = steps.zeroed_scratch(2 * sizeof(std::uint32_t));
  if (steps.kernels() == family::nvidia) return steps.launch(built, "find_hit", groups, {hits, tickets});
  steps.prepare(built, "find_hit", groups, {hits, tickets});
  steps.launch(built, "finish", 1, {hits, tickets, static_cast<std::uint32_t>(groups)});
}

void find_flag(plan& steps, const sequence& flags, const sequence& result, bool one_group) {
  const std::size_t size = flags.size().high();
  const bool on_cpu = steps.kernels() == family::cpu;
  shape form = steps.tuned("find", usual_bytes, size);
  recipe description(on_cpu ? "search/cpu_find.cl" : "search/gpu_find.cl");
  description.uniform("size", flags.size()).input("in", flags);
  if (!on_cpu) {
    // As many vectors as it takes for the usual elements, whatever their number of lanes.
    const std::size_t run = description.vectorize();
    form.items = divide_up(form.items, std::min(run, 16 / usual_bytes)) * run;
  }
  description.define("ITEMS", form.items).output("result", result, index_type());
  launch_first_hit(steps, steps.build(description, form.group),
                   one_group ? 1 : looping_groups(form, steps.device(), size));
}

void search_stretches(plan& steps, const search_job& job, const count& starts, const sequence& result, bool one_group) {
  const shape form = steps.tuned("search", usual_bytes, starts.high());
  const bool has_borders = job.kind == matching::equivalence && !one_group;
  recipe description(form.group == 1 ? "search/any.cl" : "search/gpu.cl");
  description.uniform("size", starts).uniform("pattern_size", job.pattern.size());
  description.input("text", job.text).input("pattern", job.pattern).output("result", result, index_type());
  description.function("matches", job.matches, job.text.element(), job.pattern.element());
  description.define("ITEMS", form.items).define("BORDERS", has_borders ? 1 : 0);
  description.define("IS_RUN", job.kind == matching::run ? 1 : 0);
  if (has_borders) {
    const sequence borders = steps.scratch(index_type(), std::min(job.pattern.size().high(), job.text.size().high()));
    description.input("borders", borders).output("border", borders, index_type()).allow_in_place();
  }
  const program built = steps.build(description, form.group);
  if (has_borders) steps.launch(built, "find_borders", 1);
  launch_first_hit(steps, built, one_group ? 1 : looping_groups(form, steps.device(), starts.high()));
}

void bisect_directly(plan& steps, const sequence& sorted, const sequence& values, const sequence& out,
                     const binary& before) {
  const shape form = steps.tuned("bisect", values.element().size, values.size().high());
  const std::size_t groups = looping_groups(form, steps.device(), values.size().high());
  recipe description("bisect/any.cl");
  description.uniform("size", values.size()).uniform("sorted_size", sorted.size());
  description.input("values", values).output("out", out, index_type()).allow_in_place();
  // Read at other positions than the output's, which the offset makes plain to the check for overlaps.
  description.input("sorted", tabulated(sorted.element(), sorted.size(), sorted.origin(),
                                        [&](const term& index) { return sorted.load(index); }));
  description.function("before", before, sorted.element(), values.element()).define("ITEMS", form.items);
  steps.launch(steps.build(description, form.group), "bisect", groups);
}

void bisect_through_scratch(plan& steps, const sequence& sorted, const sequence& values, const sequence& out,
                            const binary& before) {
  const sequence positions = steps.scratch(index_type(), values.size());
  steps.choose({{"bisect", [&](plan& inner) { bisect_directly(inner, sorted, values, positions, before); }}});
  plan_map(steps, positions, out);
}

}  // namespace

void plan_find(plan& steps, const sequence& flags, const sequence& result) {
  steps.choose({{"find", [&](plan& inner) { find_flag(inner, flags, result, false); }},
                {"find in one group", [&](plan& inner) { find_flag(inner, flags, result, true); }}});
}

void plan_search(plan& steps, const search_job& job, const count& starts, const sequence& result) {
  steps.choose({{"search", [&](plan& inner) { search_stretches(inner, job, starts, result, false); }},
                {"search in one group", [&](plan& inner) { search_stretches(inner, job, starts, result, true); }}});
}

void plan_bisect(plan& steps, const sequence& sorted, const sequence& values, const sequence& out,
                 const binary& before) {
  steps.choose({{"bisect", [&](plan& inner) { bisect_directly(inner, sorted, values, out, before); }},
                {"through scratch", [&](plan& inner) { bisect_through_scratch(inner, sorted, values, out, before); }}});
}

}  // namespace volley::detail
