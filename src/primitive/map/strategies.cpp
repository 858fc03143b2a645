#include <algorithm>

#include "primitive/cpu_passes.hpp"
#include "primitive/map/buffered.hpp"
#include "primitive/map/map.hpp"
#include "primitive/map/tuning.hpp"
#include "primitive/transpose/transpose.hpp"

namespace volley::detail {

namespace {

recipe describe_map(const char* file, const sequence& in, const sequence& out) {
  recipe description(file);
  description.uniform("size", in.size()).input("in", in).output("out", out, in.element()).allow_in_place();
  return description;
}

/// The host's side of kernels/map/tiles.cl.
void launch_tiles(planner& steps, recipe& description, const char* kernel, const shape& form, std::size_t size) {
  const std::size_t tiles = divide_up(size, form.tile());
  const std::size_t groups = std::min(tiles, most_work_items / 2 / form.group);
  description.define("ITEMS", form.items).define("STRIDES", groups < tiles ? 1 : 0);
  steps.launch(steps.build(description, form.group), kernel, groups);
}

void map_loops(planner& steps, const sequence& in, const sequence& out, std::size_t size) {
  recipe description = describe_map("map/any.cl", in, out);
  launch_tiles(steps, description, "map_loops", steps.tuned(map_loops_tuning, 1, size), size);
}

/// Gives whether the output has the shape for that.
bool map_blocks(planner& steps, const sequence& in, const sequence& out, std::size_t size) {
  constexpr std::size_t fewest_rows = 8;
  const bool on_cpu = steps.kernels() == family::cpu;
  const shape form = steps.tuned(map_blocks_tuning, in.element().size, size);
  const std::size_t width = tensor_of(out).axes.back().extent;
  const std::size_t across = on_cpu ? 128 : 32;
  const std::size_t down = divide_up(form.tile(), across);
  if (width < across || size / width < fewest_rows || size > most_work_items / 4 || (!on_cpu && form.group < across))
    return false;
  recipe description = describe_map(on_cpu ? "map/cpu_blocks.cl" : "map/gpu_blocks.cl", in, out);
  description.define("ACROSS", across).define("DOWN", down).uniform("width", index_setting(width));
  steps.launch(steps.build(description, form.group), "map_blocks",
               on_cpu ? looping_groups(form, steps.device(), size)
                      : divide_up(width, across) * divide_up(divide_up(size, width), down));
  return true;
}

void map_directly(planner& steps, const sequence& in, const sequence& out) {
  const std::size_t size = steps.size_class(in.size());
  const bool on_cpu = steps.kernels() == family::cpu;
  // The CPU's kernel is faster when it stores an array's own type.
  if (on_cpu && out.array() != nullptr && &in.element() != &out.element())
    return map_directly(steps, converted(in, out.element()), out);
  shape form = steps.tuned(map_tuning, std::max(in.element().size, out.element().size), size);
  recipe description = describe_map(on_cpu ? "map/cpu.cl" : "map/gpu.cl", in, out);
  if (description.loops()) return map_loops(steps, in, out, size);
  if (description.samples() && map_blocks(steps, in, out, size)) return;
  if (on_cpu) {
    const bool bypasses = bypasses_cache(is_strided(out) ? tensor_of(out).memory : out, in.element(), size);
    description.follow_rows()
        .define("BYPASS", bypasses ? 1 : 0)
        .define("SCATTERED", description.is_scattered() ? 1 : 0);
    return steps.launch(steps.build(description, 1), "map", looping_groups(form, steps.device(), size));
  }
  // The fewer scattered stores are in flight, the more of those to one line meet in the cache.
  const bool scatters = out.part().touched == coverage::scattered;
  const std::size_t run = scatters ? 1 : description.vectorize();
  form.items = scatters ? 1 : divide_up(form.items, run) * run;
  launch_tiles(steps, description, "map", form, size);
}

void map_in_one_pass(planner& steps, const sequence& in, const sequence& out) {
  steps.choose({{"tiled copy", [&](planner& inner) { plan_tiled_copy(inner, in, out); }},
                {"map", [&](planner& inner) { map_directly(inner, in, out); }}});
}

void map_through_scratch(planner& steps, const sequence& in, const sequence& out) {
  const sequence between = steps.scratch(in.element(), in.size());
  map_in_one_pass(steps, in, between);
  map_in_one_pass(steps, between, out);
}

void map_in_chunks(planner& steps, const sequence& in, const sequence& out) {
  plan_buffered(steps, {in, {&out}, {walk::forwards, walk::backwards, walk::inwards}},
                [&](const chunk& part) { plan_map(steps, {part.in, part.of(out)}); });
}

}  // namespace

void plan_map(planner& steps, const map_job& job) {
  const sequence& in = job.in;
  const sequence& out = job.out;
  steps.choose({{"tiled copy", [&](planner& inner) { plan_tiled_copy(inner, in, out); }},
                {"map", [&](planner& inner) { map_directly(inner, in, out); }},
                {"through scratch", [&](planner& inner) { map_through_scratch(inner, in, out); }},
                {"in chunks", [&](planner& inner) { map_in_chunks(inner, in, out); }}});
}

}  // namespace volley::detail
