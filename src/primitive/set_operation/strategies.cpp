
#include <algorithm>

#include "primitive/folding.hpp"
#include "primitive/set_operation/set_operation.hpp"
#include "primitive/set_operation/tuning.hpp"

namespace volley::detail {

namespace {

recipe describe_walk(const char* file, const set_job& job) {
  const type& element = job.first.element();
  recipe description(file);
  description.uniform("left_size", job.first.size()).uniform("right_size", job.second.size());
  description.input("left", job.first).input("right", job.second).alias("value", element);
  description.function("less", job.less, element).uniform("most", job.most);
  description.output("out", job.out.value_or(discarding()), element).output("total", job.total, index_type());
  return description;
}

void walk_tiles(planner& steps, const set_job& job) {
  const std::size_t size = job.first.size().high() + job.second.size().high();
  shape form = steps.tuned(set_tuning, job.first.element().size, size);
  form.items = std::clamp<std::size_t>(odd_items(form.items), 3, 29);
  if (form.group < 4) return steps.too_large("the groups are too small to look back together");
  recipe description = describe_walk("set_operation/gpu.cl", job);
  description.define("ITEMS", form.items).define("KEEPS", job.keeps).alias("acc", counter_type(2 * size));
  const program built = steps.build(description, form.group);

  const std::size_t tiles = std::max<std::size_t>(divide_up(size, form.tile() - 1), 1);
  const storage_ptr cuts = steps.scratch((tiles + 1) * 2 * sizeof(std::uint64_t));
  const tagged_scratch state = descriptors_for(steps, tiles);
  steps.prepare(built, "cut_tiles", divide_up(tiles + 1, form.group), {cuts});
  steps.launch(built, "keep_tiles", tiles, {state.memory, state.epoch, cuts});
}

void walk_spans(planner& steps, const set_job& job, bool alone) {
  const std::size_t size = job.first.size().high() + job.second.size().high();
  recipe description = describe_walk("set_operation/cpu.cl", job);
  const program built = steps.build(description, 1);
  const auto spans = static_cast<std::uint32_t>(
      alone ? steps.lone_group(1, size)
            : looping_groups(steps.tuned(set_tuning, job.first.element().size, size), steps.device(), size));

  // The last span to be stored needs no count. With no output that is an empty one after the others.
  const std::uint32_t first_stored = job.out || spans == 1 ? 0 : spans;
  const std::uint32_t stored = job.out ? spans : 1;
  const storage_ptr counts = spans > 1 ? steps.scratch(spans * sizeof(std::uint64_t)) : nullptr;
  steps.prepare(built, "count_spans", first_stored + stored - 1, {counts, job.keeps, spans});
  steps.launch(built, "store_spans", stored, {counts, job.keeps, spans, first_stored});
}

}  // namespace

void plan_set_operation(planner& steps, const set_job& job) {
  const auto in_parallel = [&](planner& inner) {
    inner.kernels() == family::cpu ? walk_spans(inner, job, false) : walk_tiles(inner, job);
  };
  steps.choose({{"set operation", in_parallel},
                {"set operation in one work-item", [&](planner& inner) { walk_spans(inner, job, true); }}});
}

}  // namespace volley::detail
