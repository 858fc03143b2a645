#include "primitive/map/map.hpp"
#include "primitive/stencil/stencil.hpp"

namespace volley::detail {
namespace {

/// A `band`, whose head and output are the filter's.
struct band_job {
  filter_job filter;
  tensor tail;
  std::size_t axis;
  std::size_t before;
};

void describe(outline& to, const band_job& job) {
  const auto& [filter, tail, axis, before] = job;
  describe(to, filter);
  to.number(axis).number(before);
  if (tail.size() != 0) to.reads(tail);
}

void plan_band(planner& steps, const band_job& job) {
  const tensor& out = job.filter.out;
  const std::size_t head = job.filter.in.axes[job.axis].extent;
  const std::size_t tail = job.tail.axes[job.axis].extent;
  per_axis<std::size_t> extents = out.extents();
  extents[job.axis] = head + tail;
  const auto room_like = [&](const tensor& other) {
    return tensor::packed(steps.scratch(other.memory.element(), product_of(extents)), extents);
  };
  filter_job whole = job.filter;
  if (tail != 0) {
    whole.in = room_like(job.tail);
    plan_map(steps, {job.filter.in.elements(), whole.in.part(job.axis, 0, head).elements()});
    plan_map(steps, {job.tail.elements(), whole.in.part(job.axis, head, tail).elements()});
  }
  whole.out = room_like(out);
  plan_filter(steps, whole);
  plan_map(steps, {whole.out.part(job.axis, job.before, out.axes[job.axis].extent).elements(), out.elements()});
}

}  // namespace

void stream_filter(call& self, const filter_job& job) {
  for_each_band(self, job.in, job.out, job.radius, job.edges.mode == border_mode::wrap,
                [&](pipeline& pipe, const band& part) {
                  band_job own{job, part.tail, part.axis, part.before};
                  own.filter.in = part.head;
                  own.filter.out = part.out;
                  return pipe.pass(own, plan_band);
                });
}

}  // namespace volley::detail
