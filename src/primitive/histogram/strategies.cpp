
#include <algorithm>
#include <bit>
#include <cstdint>

#include "primitive/histogram/histogram.hpp"
#include "primitive/histogram/tuning.hpp"
#include "primitive/map/map.hpp"

namespace volley::detail {

namespace {

constexpr std::size_t counter_bytes = sizeof(std::uint32_t);
/// Keeps a group's own counts within 32 bits.
constexpr std::size_t longest_span = std::size_t{1} << 31U;
/// The words that the copies of the slots may fill: what fits a CPU's first cache, and lets several groups share a
/// GPU's compute unit.
constexpr std::size_t usual_room = 8192 + 32;

bool counts_by_value(const histogram_job& job) { return job.in.element().size == 1; }

std::size_t slots_of(const histogram_job& job) { return counts_by_value(job) ? 256 : job.counts.size().high() + 1; }

recipe describe_bins(const planner& steps, const char* file, const histogram_job& job) {
  recipe description(file);
  description.uniform("size", job.in.size()).uniform("bins", job.counts.size()).input("in", job.in);
  description.alias("sample", sample_type(job)).define("FILTERED", job.in.element().is_scalar() ? 0 : 1);
  const type* real = nullptr;
  for (const type* each : {&sample_type(job), job.edges ? &job.edges->element() : &type_of(job.lower),
                           job.edges ? &job.edges->element() : &type_of(job.upper)}) {
    if (each->holds_floats() && (real == nullptr || each->size > real->size)) real = each;
  }
  if (real != nullptr) description.alias("real", *real);
  if (real != nullptr && !job.edges) {
    const type& wide = steps.device().has_double ? type_of<double>() : *real;
    description.alias("wide", wide).alias("edge", sample_type(job).holds_floats() ? sample_type(job) : wide);
    description.define("HAS_DOUBLE", steps.device().has_double ? 1 : 0);
  }
  description.define("REAL", real != nullptr ? 1 : 0).define("HAS_EDGES", job.edges ? 1 : 0);
  description.define("BY_VALUE", counts_by_value(job) ? 1 : 0);
  description.define("NARROW", is_narrow(job) ? 1 : 0);
  if (!job.edges) description.uniform("lower", job.lower).uniform("upper", job.upper);
  return description;
}

/// After `vectorize`, since only the samples are read in runs.
program build_with_bins(planner& steps, recipe& description, const histogram_job& job, std::size_t group) {
  if (job.edges) description.input("edges", job.edges->scattered());
  return steps.build(description.output("totals", job.counts, job.counts.element()), group);
}

/// The logarithm of the number of copies of each slot.
std::uint32_t spread_of(std::size_t slots, std::size_t room, std::size_t most_copies) {
  return static_cast<std::uint32_t>(
      std::countr_zero(std::bit_floor(std::clamp<std::size_t>(room / slots, 1, most_copies))));
}

void count_in_local_memory(planner& steps, const histogram_job& job) {
  const std::size_t size = job.in.size().high();
  const std::size_t slots = slots_of(job);
  const std::size_t most = steps.local_bytes() / counter_bytes / 8 * 7;
  const std::size_t room = std::min(most, slots <= usual_room ? usual_room : 6 * usual_room);
  if (slots > room) return steps.decline();
  shape form = steps.tuned(histogram_tuning, job.in.element().size, size);
  recipe description = describe_bins(steps, "histogram/gpu.cl", job);
  const std::size_t run = description.vectorize();
  form.items = divide_up(form.items, run) * run;
  description.define("ITEMS", form.items).define("ROOM", room);
  const std::size_t groups = std::max(looping_groups(form, steps.device(), size), divide_up(size, longest_span));
  steps.launch(build_with_bins(steps, description, job, form.group), "count_privately", groups,
               {spread_of(slots, room, 32)});
}

void count_in_scratch(planner& steps, const histogram_job& job) {
  const std::size_t size = job.in.size().high();
  const std::size_t slots = slots_of(job);
  const shape form = steps.tuned(histogram_tuning, job.in.element().size, size);
  const std::size_t groups = std::max(looping_groups(form, steps.device(), size), divide_up(size, longest_span));
  // Private bins that stay nearly empty cost more than they save.
  if (slots > std::clamp(size / groups / 2, usual_room, longest_span)) return steps.decline();
  const std::uint32_t spread = spread_of(slots, usual_room, 4);
  const std::uint64_t pitch = divide_up(slots << spread, 32) * 32;
  const storage_ptr counts = steps.scratch(groups * pitch * counter_bytes);
  recipe description = describe_bins(steps, "histogram/cpu.cl", job);
  steps.launch(build_with_bins(steps, description, job, 1), "count_privately", groups, {spread, counts, pitch});
}

void count_privately(planner& steps, const histogram_job& job) {
  steps.kernels() == family::cpu ? count_in_scratch(steps, job) : count_in_local_memory(steps, job);
}

void count_directly(planner& steps, const histogram_job& job) {
  const shape form = steps.tuned(histogram_tuning, job.in.element().size, job.in.size().high());
  recipe description = describe_bins(steps, "histogram/gpu_direct.cl", job);
  steps.launch(build_with_bins(steps, description, job, form.group), "count_directly",
               looping_groups(form, steps.device(), job.in.size().high()));
}

/// The kernels add to the counts with atomics.
void count_in_place(planner& steps, const histogram_job& job) {
  const type& counter = job.counts.element();
  if (job.counts.array() == nullptr || !counter.is_integer() || counter.size < counter_bytes) return steps.decline();
  if (!job.adds) plan_map(steps, {repeated(literal(counter, 0), job.counts.size()), job.counts});
  steps.choose({{"private bins", [&](planner& inner) { count_privately(inner, job); }},
                {"shared bins", [&](planner& inner) { count_directly(inner, job); }}});
}

void count_through_scratch(planner& steps, const histogram_job& job) {
  histogram_job aside = job;
  aside.counts = steps.scratch(index_type(), job.counts.size());
  if (job.adds) plan_map(steps, {job.counts, aside.counts});
  count_in_place(steps, aside);
  plan_map(steps, {aside.counts, job.counts});
}

/// The kernels compute with samples, bounds and edges.
histogram_job without_halves(histogram_job job) {
  if (sample_type(job).is_half()) {
    const type& sample = sum_type(sample_type(job));
    job.in = converted(job.in, job.in.element().is_scalar() ? sample : pair_type(sample, bool_type()));
  }
  if (job.edges) job.edges = converted(*job.edges, sum_type(job.edges->element()));
  for (term* bound : {&job.lower, &job.upper}) {
    if (*bound) *bound = convert(sum_type(type_of(*bound)), *bound);
  }
  return job;
}

}  // namespace

void plan_histogram(planner& steps, const histogram_job& given) {
  const histogram_job job = without_halves(given);
  steps.choose({{nullptr, [&](planner& inner) { count_in_place(inner, job); }},
                {"through scratch", [&](planner& inner) { count_through_scratch(inner, job); }}});
}

}  // namespace volley::detail
