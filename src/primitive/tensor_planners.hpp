#pragma once

#include <array>
#include <functional>
#include <optional>

#include <volley/detail/primitive/images.hpp>

#include "ir/tensor.hpp"
#include "primitive/planners.hpp"

// The primitives that know about axes. Shapes have been checked, and nothing is empty.
namespace volley::detail {

/// Copies in tiles, or declines unless the two are views whose neighbours lie along different axes.
void plan_tiled_copy(plan& steps, const sequence& in, const sequence& out);

/// Folds along `axis`. `out` takes one value of the type of `in` for each line, in row-major order.
void plan_reduce_lines(plan& steps, const tensor& in, std::size_t axis, const sequence& out, const binary& combine);
void plan_scan_lines(plan& steps, const tensor& in, std::size_t axis, const tensor& out, const binary& combine);

/// The views of a stencil have three axes: z, y and x.
using triple = std::array<std::size_t, 3>;

struct stencil_job {
  tensor in;
  tensor out;
  border_rule edges;
  /// How far the function reads on either side.
  triple radius;
  /// Gets a loader that takes three offsets.
  std::function<term(const positional&)> function;
};

void plan_stencil(plan& steps, const stencil_job& job);

/// One weighted sum of neighbours: `weights[k]` goes with the pixel at `p + k - anchor`.
struct weighing {
  sequence weights;  ///< Of `float` or `double`, in row-major order.
  triple extents;
  triple anchor;

  /// Whether it has one of the few shapes that get a GPU kernel of their own.
  [[nodiscard]] bool is_common() const { return extents == triple{1, 3, 3} || extents == triple{1, 5, 5}; }
};

/// Applies the sums one after the other, in the type of the weights. If there are several, each works along one axis
/// and has weights that add up to 1, and the last works along x.
void plan_filter(plan& steps, const tensor& in, const tensor& out, const border_rule& edges,
                 std::span<const weighing> passes);

/// Plans `write(out)`; or, if that overlaps what it reads, `write(scratch)` and a copy.
inline void plan_apart(plan& steps, const char* name, const tensor& out,
                       const std::function<void(plan&, const tensor&)>& write) {
  const auto through_scratch = [&](plan& outer) {
    const tensor between = tensor::packed(outer.scratch(out.memory.element(), out.size()), out.extents());
    outer.choose({{name, [&](plan& inner) { write(inner, between); }}});
    plan_map(outer, between.memory, out.elements());
  };
  steps.choose({{name, [&](plan& inner) { write(inner, out); }}, {"through scratch", through_scratch}});
}

/// The offsets at which the elements of `layout` lie.
inline unary offsets_in(const tensor& layout) {
  return [layout](const term& index) { return layout.offset_at(index); };
}

}  // namespace volley::detail
