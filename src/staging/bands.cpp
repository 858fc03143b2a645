#include "staging/bands.hpp"

#include <algorithm>
#include <string>

#include "core/call_state.hpp"
#include "staging/pipeline.hpp"

namespace volley::detail {

namespace {

/// As with chunks: long enough to hide the cost of a pass, and short enough for the pipeline to fill soon.
constexpr std::size_t preferred_band_bytes = std::size_t{32} << 20;
/// Two inputs and two outputs on their way, and the filter's own copies.
constexpr std::size_t bands_at_once = 6;

/// Bands are cut across the axis whose neighbours lie furthest apart on the host, so that each is one stretch there.
std::size_t band_axis(const banded_job& job) {
  const tensor& host = job.in.memory.origin().on_host ? job.in : job.out;
  const auto distance = [](const dimension& each) { return each.extent > 1 ? each.stride : 0; };
  return static_cast<std::size_t>(std::ranges::max_element(host.axes, {}, distance) - host.axes.begin());
}

/// The input that positions `[first, end)` of an axis depend on: `head`, and then `tail` if it wraps around.
struct haloed_band {
  haloed_band(const banded_job& job, const tensor& in, std::size_t axis, std::size_t first, std::size_t end) {
    const std::size_t extent = in.axes[axis].extent;
    const std::size_t halo = job.halo.at(axis);
    const bool is_all = job.wraps && end - first + 2 * halo >= extent;
    before = is_all ? first : job.wraps ? halo : std::min(halo, first);
    const std::size_t after = is_all ? extent - end : job.wraps ? halo : std::min(halo, extent - end);
    const std::size_t start = (first + extent - before) % extent;
    const std::size_t length = before + (end - first) + after;
    head = in.part(axis, start, std::min(length, extent - start));
    tail = in.part(axis, 0, length - head.axes[axis].extent);
  }

  std::size_t before;
  tensor head;
  tensor tail;
};

void plan_band(plan& steps, const banded_job& job, std::size_t axis, const haloed_band& band, const tensor& out) {
  const std::size_t head = band.head.axes[axis].extent;
  const std::size_t tail = band.tail.axes[axis].extent;
  per_axis<std::size_t> extents = out.extents();
  extents[axis] = head + tail;
  const auto room_for = [&](const tensor& like) {
    return tensor::packed(steps.scratch(like.memory.element(), product_of(extents)), extents);
  };
  const tensor in = tail == 0 ? band.head : room_for(band.head);
  if (tail != 0) {
    plan_map(steps, band.head.elements(), in.part(axis, 0, head).elements());
    plan_map(steps, band.tail.elements(), in.part(axis, head, tail).elements());
  }
  const tensor filtered = room_for(out);
  job.filter(steps, in, filtered);
  plan_map(steps, filtered.part(axis, band.before, out.axes[axis].extent).elements(), out.elements());
}

}  // namespace

void filter_in_bands(call& self, const banded_job& job) {
  call_state& state = self.state();
  tensor in = job.in;
  if (spoils(job.out.spanned(), in.spanned())) {
    state.log("the output overlaps the input, so the host keeps a copy of that");
    in.memory = host_temporary(self, in.memory.element(), in.span());
    map(self, job.in.memory.first(in.span()), in.memory);
  }
  const std::size_t axis = band_axis(job);
  const std::size_t extent = in.axes[axis].extent;
  const std::size_t layer_bytes =
      std::max(in.span() * in.memory.element().size, job.out.span() * job.out.memory.element().size) / extent + 1;
  const std::size_t halos = 2 * job.halo.at(axis);
  const std::size_t fitting = state.context().memory->spare_bytes() / bands_at_once / layer_bytes;
  std::size_t length = std::clamp<std::size_t>(minus_or_zero(fitting, halos), 1,
                                               std::max(preferred_band_bytes / layer_bytes, 2 * halos + 1));
  state.log("chose to stream, in bands of " + std::to_string(length));

  const sequence all_in = in.spanned();
  const sequence all_out = job.out.spanned();
  pipeline pipe(self, {&all_in}, {&all_out});
  for (std::size_t first = 0; first < extent && !self.failed();) {
    const std::size_t end = std::min(first + length, extent);
    const haloed_band band(job, in, axis, first, end);
    const tensor out = job.out.part(axis, first, end - first);
    const sequence head = band.head.spanned();
    const sequence tail = band.tail.spanned();
    const sequence written = out.spanned();
    const error shortage = pipe.pass({&head, band.tail.size() != 0 ? &tail : nullptr}, {&written},
                                     [&](plan& steps) { plan_band(steps, job, axis, band, out); });
    if (!shortage) {
      first = end;
    } else if (length > 1) {
      state.log("not bands of " + std::to_string(length) + ": " + shortage.message());
      length /= 2;
    } else {
      self.fail(shortage);
    }
  }
}

}  // namespace volley::detail
