#include <algorithm>
#include <vector>

#include "ir/pixel.hpp"
#include "primitive/map/map.hpp"
#include "primitive/sizes.hpp"
#include "staging/crossing.hpp"
#include "staging/streaming.hpp"

namespace volley::detail {
namespace {

void stream_map(call& self, const map_job& job) {
  for_each_chunk(self, {job.in, {&job.out}}, [&](pipeline& pipe, const chunk& part) {
    return pipe.pass(map_job{part.in, part.of(job.out)}, plan_map);
  });
}

struct maps_job {
  std::vector<map_job> maps;
};

void describe(outline& to, const maps_job& job) {
  for (const auto& [in, out] : job.maps) to.reads(in).writes(out, in.element());
}

void plan_maps(planner& steps, const maps_job& job) {
  for (const map_job& each : job.maps) {
    if (each.in.size().high() != 0) plan_map(steps, each);
  }
}

void stream_maps(call& self, const maps_job& job) {
  for (const auto& [in, out] : job.maps) map(self, in, out);
}

}  // namespace

void describe(outline& to, const map_job& job) {
  const auto& [in, out] = job;
  to.sized_by(in.size()).reads(in).writes(out, in.element());
}

count map(call& self, const sequence& in, const sequence& out) {
  if (crosses_contexts(self, in, out)) return map_across(self, in, out);
  map_job job{in, room_for(self, in, out)};
  if (!job.out.size().same_as(in.size()) || !in.size().is_plain()) job.in = in.first(job.out.size());
  // Only in one term can a conversion undo that of `widened`.
  if (&in.element() != &out.element() && in.array() == nullptr && channel_of(out.element()).is_integer() &&
      channel_of(in.element()).kind == type_kind::floating)
    job.in = converted(job.in, out.element());
  if (is_idle(self, job.in)) return 0;
  const bool is_recorded = self.state().recorded_in != nullptr;
  is_transfer(job.in, job.out) && !is_recorded ? transfer(self, job.in, job.out) : run(self, job, plan_map, stream_map);
  return job.out.size();
}

void map_in_turn(call& self, std::span<const map_job> maps) {
  if (maps.size() == 1) return static_cast<void>(map(self, maps[0].in, maps[0].out));
  if (!std::ranges::all_of(maps, [&](const map_job& each) { return is_idle(self, each.in); }))
    run(self, maps_job{{maps.begin(), maps.end()}}, plan_maps, stream_maps);
}

sequence copy_of(call& self, const sequence& in) {
  sequence copy = self.temporary(in.element(), in.size());
  map(self, in, copy);
  return copy;
}

sequence snapshot(call& self, const sequence& in) {
  const count size = simplify(self, in.size());
  const bool is_direct = in.array() != nullptr && in.offset().known() && !in.origin().on_host;
  const sequence resident = is_direct ? in : self.temporary(in.element(), size);
  if (!is_direct) map(self, in.first(size), resident);
  storage_ptr memory;
  if (!is_idle(self, in) && !self.failed()) {
    const auto taken = self.state().allocate(size.high() * in.element().size, purpose::pinned);
    self.fail(taken.error());
    memory = taken.value_or(nullptr);
  }
  const sequence copy = array_over(in.element(), memory, size.high(), {.on_host = true});
  // The host cannot wait for a pending size, so all that it may be comes along.
  if (memory) map(self, resident.first(size.high()), copy);
  return copy.first(size);
}

term evaluate(call& self, const term& value) {
  const sequence cell = self.temporary(type_of(value), 1);
  map(self, repeated(value, 1), cell);
  return self.value_of(cell);
}

}  // namespace volley::detail
