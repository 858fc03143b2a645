#include "staging/bands.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <volley/detail/primitive/map.hpp>

namespace volley::detail {

namespace {

/// As with chunks: long enough to hide the cost of a pass, and short enough for the pipeline to fill soon.
constexpr std::size_t preferred_band_bytes = std::size_t{32} << 20;
/// Two inputs and two outputs on their way, and the filter's own copies.
constexpr std::size_t bands_at_once = 6;

/// Bands are cut across the axis whose neighbours lie furthest apart on the host, so that each is one stretch there.
std::size_t band_axis(const tensor& in, const tensor& out) {
  const tensor& host = in.memory.origin().on_host ? in : out;
  const auto distance = [](const dimension& each) { return each.extent > 1 ? each.stride : 0; };
  const auto first = host.axes.begin();
  return static_cast<std::size_t>(std::ranges::max_element(first, first + triple().size(), {}, distance) - first);
}

band band_of(const tensor& in, const tensor& out, std::size_t axis, const interval& positions, std::size_t halo,
             bool wraps) {
  const auto [first, end] = positions;
  const std::size_t extent = in.axes[axis].extent;
  const bool is_all = wraps && end - first + 2 * halo >= extent;
  const std::size_t before = is_all ? first : wraps ? halo : std::min(halo, first);
  const std::size_t after = is_all ? extent - end : wraps ? halo : std::min(halo, extent - end);
  const std::size_t start = (first + extent - before) % extent;
  const std::size_t length = before + (end - first) + after;
  const std::size_t head = std::min(length, extent - start);
  return {axis, out.part(axis, first, end - first), in.part(axis, start, head), in.part(axis, 0, length - head),
          before};
}

}  // namespace

void for_each_band(call& self, tensor in, const tensor& out, const triple& halo, bool wraps,
                   const std::function<error(pipeline&, const band&)>& step) {
  call_state& state = self.state();
  if (overlaps(in.spanned(), out.spanned())) {
    state.log("the output overlaps the input, so the host keeps a copy of that");
    const sequence copy = host_temporary(self, in.memory.element(), in.span());
    map(self, std::exchange(in.memory, copy).first(in.span()), copy);
  }
  const std::size_t axis = band_axis(in, out);
  const std::size_t extent = in.axes[axis].extent;
  const std::size_t layer_bytes =
      std::max(in.span() * in.memory.element().size, out.span() * out.memory.element().size) / extent + 1;
  const std::size_t halos = 2 * halo.at(axis);
  const std::size_t fitting = state.context().memory->spare_bytes() / bands_at_once / layer_bytes;
  std::size_t length = std::clamp<std::size_t>(minus_or_zero(fitting, halos), 1,
                                               std::max(preferred_band_bytes / layer_bytes, 2 * halos + 1));
  state.log("chose to stream, in bands of " + std::to_string(length));

  const sequence all_in = in.spanned();
  const sequence all_out = out.spanned();
  pipeline pipe(self, {&all_in}, {&all_out});
  for (std::size_t first = 0; first < extent && !self.failed();) {
    const std::size_t end = std::min(first + length, extent);
    const error shortage = step(pipe, band_of(in, out, axis, {first, end}, halo.at(axis), wraps));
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
