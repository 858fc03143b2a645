#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include <volley/detail/ir/view.hpp>

// The algorithms over views, untyped. An output has the right shape, or one axis and exactly the right size.
namespace volley::detail {

/// A function of one term for each axis.
using positional = std::function<term(std::span<const term>)>;

enum class border_mode : std::uint8_t { clamp, reflect, wrap, constant };

struct border_rule {
  border_mode mode;
  term value = {};  ///< Of a constant border; null for zero.
};

void tabulate(call& self, const sequence& out, const positional& function);
void transpose(call& self, const sequence& in, const sequence& out);
void resize(call& self, const sequence& in, const sequence& out, bool interpolates);
/// The view at a position, which is one number for each axis. `result` is its pixel, with `float` for integer lanes.
term sample_at(const sequence& view, const type& result, bool interpolates, const border_rule& edges,
               std::span<const term> position);

/// In the type of `init`.
void reduce_axis(call& self, const sequence& in, std::size_t axis, const sequence& out, const term& init,
                 const binary& combine);
void scan_axis(call& self, const sequence& in, std::size_t axis, const sequence& out, const type& accumulator,
               const binary& combine);
void sort_axis(call& self, const sequence& data, std::size_t axis, const binary& less);

/// `function` gets a loader of the pixel at any offsets. Those that the host knows are literals.
void stencil(call& self, const sequence& in, const sequence& out, std::size_t radius,
             const std::function<term(const positional&)>& function, const border_rule& edges);
/// Weights in the caller's memory are copied at once.
void correlate(call& self, const sequence& in, const sequence& out, const sequence& weights, bool flipped,
               const border_rule& edges);
void gaussian_blur(call& self, const sequence& in, const sequence& out, double sigma, const border_rule& edges);
/// With a sigma for each axis.
void gaussian_blur(call& self, const sequence& in, const sequence& out, std::span<const double> sigmas,
                   const border_rule& edges);
void median_filter(call& self, const sequence& in, const sequence& out, std::size_t radius, const border_rule& edges);
void minimum_filter(call& self, const sequence& in, const sequence& out, std::size_t radius, const border_rule& edges);
void maximum_filter(call& self, const sequence& in, const sequence& out, std::size_t radius, const border_rule& edges);

/// Gives the number of regions.
count label(call& self, const sequence& in, const sequence& out);

/// The parts of a sparse tensor.
struct sparse_parts {
  std::span<const std::size_t> extents;
  sequence values;
  std::span<const sequence> indices;
};

/// Gives the number of elements that are not zero.
count to_coo(call& self, const sequence& in, const sparse_parts& out);
void from_coo(call& self, const sparse_parts& in, const count& entries, const sequence& out);

count permute_coo(call& self, const sparse_parts& in, const count& entries, number_list order, const sparse_parts& out);

}  // namespace volley::detail
