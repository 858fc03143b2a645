#include <algorithm>
#include <string>
#include <volley/detail/primitive/images.hpp>

#include "ir/node.hpp"
#include "ir/pixel.hpp"
#include "ir/tensor.hpp"

namespace volley::detail {
namespace {

/// The one or two pixels along an axis that a position needs.
struct neighbours {
  struct side {
    term index;  ///< Within the view.
    term is_inside;
  };

  neighbours(const term& position, const term& extent, border_mode rule, bool interpolates, const type& at) {
    const type& real = type_of(position);
    const term length = convert(at, extent);
    const auto side_at = [&](const term& index) {
      const term inside =
          operate(bool_type(), "<", convert(unsigned_like(at), index), convert(unsigned_like(at), length));
      // Only a position outside pays for a division.
      if (is_periodic(rule)) return side{choose(inside, index, folded(rule, index, length)), inside};
      return side{clamped(index, literal(at, 0), operate(at, "-", length, literal(at, 1))), inside};
    };
    if (real.kind != type_kind::floating) {
      below = side_at(convert(at, position));
      return;
    }
    // No conversion may overflow. A NaN becomes the lowest position.
    const term limit = literal(real, std::int64_t{1} << (8 * at.size - 2));
    const term bounded = clamped(position, operate(real, "-", limit), limit);
    // Plain arithmetic, since PoCL does not vectorise a loop that calls `floor`, `min` or `max` here.
    const term cut = convert(at, bounded);
    const term index = operate(at, "-", cut, convert(at, operate(bool_type(), "<", bounded, convert(real, cut))));
    const term fraction = sampled_fraction(operate(real, "-", bounded, convert(real, index)));
    if (interpolates) {
      below = side_at(index);
      above = side_at(operate(at, "+", index, literal(at, 1)));
      share = fraction;
    } else {
      const term rounds_up = operate(bool_type(), ">=", operate(real, "+", fraction, fraction), literal(real, 1));
      below = side_at(operate(at, "+", index, convert(at, rounds_up)));
    }
  }

  static bool is_periodic(border_mode rule) { return rule == border_mode::wrap || rule == border_mode::reflect; }

  side below;
  side above;
  term share;  ///< Of the pixel above. Null if that has none.
};

/// Reads a view between its pixels.
struct view_sampler {
  /// Interpolates along the axes that `position` does not fix yet.
  [[nodiscard]] term at(per_axis<term> position, const term& is_inside) const {
    if (position.size() == axes.size()) {
      const term pixel = reader.at(position);
      return widened(result, outside ? picked(is_inside, pixel, outside) : pixel);
    }
    const neighbours& next = axes[position.size()];
    const auto on = [&](const neighbours::side& side) {
      per_axis<term> longer = position;
      longer.push_back(side.index);
      return at(longer, operate(bool_type(), "&", is_inside, side.is_inside));
    };
    return next.share ? blended(on(next.below), on(next.above), next.share) : on(next.below);
  }

  tensor_reader reader;
  const type& result;
  term outside;  ///< Null unless the border is constant.
  per_axis<neighbours> axes = {};
};

}  // namespace

term sample_at(const sequence& view, const type& result, bool interpolates, const border_rule& edges,
               std::span<const term> position) {
  const auto refused = [&](const std::string& why) {
    return failed_term(result, error(errc::invalid_argument, "sample: " + why));
  };
  if (failure_of(view)) return failed_term(result, view.dependency());
  const tensor layout = tensor_of(view);
  if (!view.size().known())
    return refused("the extents must be known on the host: wait for the range's end with get()");
  if (layout.size() == 0) return refused("a view of " + describe_shape(layout.extents()) + " has no pixels");
  if (interpolates && channel_of(result).kind != type_kind::floating)
    return refused("the linear filter needs pixels that are numbers, or vectors or arrays of them");
  view_sampler reads{reader_of(view), result, nullptr};
  if (edges.mode == border_mode::constant)
    reads.outside = edges.value ? as_pixel(view.element(), edges.value) : zero_of(view.element());
  const auto is_real = [](const term& along) { return type_of(along).kind == type_kind::floating; };
  const bool is_narrow =
      layout.is_small() && std::ranges::all_of(position, is_real) && !neighbours::is_periodic(edges.mode);
  const type& at = scalar_type(type_kind::signed_integer, is_narrow ? 4 : 8);
  for (const term& along : position)
    reads.axes.emplace_back(along, reads.reader.extent(reads.axes.size()), edges.mode, interpolates, at);
  return depending_on(reads.at({}, literal(bool_type(), 1)), view.dependency());
}

}  // namespace volley::detail
