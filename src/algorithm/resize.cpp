
#include <volley/detail/primitive/images.hpp>
#include <volley/detail/primitive/map.hpp>

#include "core/call_state.hpp"
#include "ir/pixel.hpp"
#include "primitive/tensors.hpp"

namespace volley::detail {

namespace {

/// Where the centre of an output pixel lies among the input's along one axis, computed exactly in integers.
struct sample {
  sample(const term& at, std::size_t given, std::size_t wanted, const type* weight) {
    const type& index = index_type();
    const std::size_t bound = (count(2 * wanted) * given).high();
    const term twice = operate(index, "+", operate(index, "+", at, at), literal(index, 1));
    const term centre = operate(index, "*", twice, index_setting(given));
    if (weight == nullptr) {
      below = divided(centre, 2 * wanted, bound);
      return;
    }
    const term half = index_setting(wanted);
    const term from_first = operate(index, "-", maximum(centre, half), half);
    below = divided(from_first, 2 * wanted, bound);
    above = minimum(operate(index, "+", below, literal(index, 1)), index_setting(given - 1));
    const term whole = operate(index, "+", half, half);
    const term rest = operate(index, "-", from_first, operate(index, "*", below, whole));
    share = operate(*weight, "/", convert(*weight, rest), convert(*weight, whole));
  }

  term below;
  term above;
  term share;  ///< Of the pixel above.
};

/// Interpolates along the axes that `position` does not fix yet.
term interpolated(const tensor_reader& in, std::span<const sample> samples, per_axis<term> position, const type& sum) {
  if (position.size() == samples.size()) return convert(sum, in.at(position));
  const sample& next = samples[position.size()];
  position.push_back(next.below);
  const term low = interpolated(in, samples, position, sum);
  position.back() = next.above;
  const term rise = operate(sum, "-", interpolated(in, samples, position, sum), low);
  // A pixel that is hit exactly stays as it is, even beside an infinity.
  return choose(next.share, operate(sum, "+", low, operate(sum, "*", rise, convert(sum, next.share))), low);
}

}  // namespace

void resize(call& self, const sequence& in, const sequence& out, bool interpolates) {
  const tensor from = open_tensor(self, in);
  const tensor to = open_tensor(self, out);
  const type& pixel = in.element();
  if (from.rank() != to.rank() || (from.size() == 0 && to.size() != 0)) {
    self.fail({errc::invalid_argument, "an input of " + describe_shape(from.extents()) + " cannot fill an output of " +
                                           describe_shape(to.extents())});
  }
  if (interpolates && !pixel.is_scalar() && pixel.kind != type_kind::vector)
    self.fail({errc::invalid_argument, "the linear filter needs pixels that are numbers or vectors"});
  const type& weight =
      weight_type(pixel, out.element(), !self.failed() && self.state().context().driver->device().has_double);
  const auto element = [&](const term& index) {
    const per_axis<term> position = to.position_at(index);
    per_axis<sample> samples;
    per_axis<term> nearest;
    for (std::size_t axis = 0; axis < to.rank(); ++axis) {
      samples.emplace_back(position[axis], from.axes[axis].extent, to.axes[axis].extent,
                           interpolates ? &weight : nullptr);
      nearest.push_back(samples.back().below);
    }
    const tensor_reader reader(from, index_type());
    const term value =
        interpolates ? interpolated(reader, samples, {}, with_lanes_of(pixel, weight)) : reader.at(nearest);
    const bool rounds = type_of(value).holds_floats() && (pixel.is_scalar() || pixel.kind == type_kind::vector);
    return rounds ? quantized(out.element(), value) : value;
  };
  map(self, tabulated(out.element(), to.size(), in.origin(), element), out);
}

}  // namespace volley::detail
