
#include <algorithm>

#include "primitive/search/search.hpp"
#include "primitive/search/tuning.hpp"

namespace volley::detail {

namespace {

/// Flags say nothing of the elements behind them, so all searches are tuned as for these.
constexpr std::size_t usual_bytes = 4;

/// The launches of kernels/search/first_hit.cl.
void launch_first_hit(planner& steps, const program& built, std::size_t groups) {
  if (groups == 1) return steps.launch(built, "find_hit", 1, {storage_ptr(), storage_ptr()});
  const storage_ptr hits = steps.scratch(groups * sizeof(std::uint64_t));
  const storage_ptr tickets = steps.zeroed_scratch(2 * sizeof(std::uint32_t));
  if (steps.can().progress) return steps.launch(built, "find_hit", groups, {hits, tickets});
  steps.prepare(built, "find_hit", groups, {hits, tickets});
  steps.launch(built, "finish", 1, {hits, tickets, static_cast<std::uint32_t>(groups)});
}

void find_flag(planner& steps, const find_job& job, bool one_group) {
  const auto& [flags, result] = job;
  const std::size_t size = steps.size_class(flags.size());
  const bool on_cpu = steps.kernels() == family::cpu;
  shape form = steps.tuned(find_tuning, usual_bytes, size);
  recipe description(on_cpu ? "search/cpu_find.cl" : "search/gpu_find.cl");
  description.uniform("size", flags.size()).input("in", flags);
  if (!on_cpu) {
    // As many vectors as it takes for the usual elements, whatever their number of lanes.
    const std::size_t run = description.vectorize();
    form.items = divide_up(form.items, std::min(run, 16 / usual_bytes)) * run;
  }
  description.define("ITEMS", form.items).output("result", result, index_type());
  const std::size_t groups =
      one_group ? steps.lone_group(form.group, size) : looping_groups(form, steps.device(), size);
  launch_first_hit(steps, steps.build(description, form.group), groups);
}

void search_stretches(planner& steps, const match_job& whole, bool one_group) {
  const auto& [job, starts, result] = whole;
  const shape form = steps.tuned(search_tuning, usual_bytes, starts.high());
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
  launch_first_hit(
      steps, built,
      one_group ? steps.lone_group(form.group, starts.high()) : looping_groups(form, steps.device(), starts.high()));
}

}  // namespace

void plan_find(planner& steps, const find_job& job) {
  steps.choose({{"find", [&](planner& inner) { find_flag(inner, job, false); }},
                {"find in one group", [&](planner& inner) { find_flag(inner, job, true); }}});
}

void plan_search(planner& steps, const match_job& job) {
  steps.choose({{"search", [&](planner& inner) { search_stretches(inner, job, false); }},
                {"search in one group", [&](planner& inner) { search_stretches(inner, job, true); }}});
}

}  // namespace volley::detail
