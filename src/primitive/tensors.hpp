#pragma once

#include "ir/tensor.hpp"

// What the primitives over views share.
namespace volley::detail {

/// Fails the call if the size of the range is pending.
tensor open_tensor(call& self, const sequence& elements);

/// An output with these extents. The call fails unless it has them, or is flat and has exactly as many elements.
tensor open_shaped(call& self, const sequence& out, number_list extents);

/// Fails the call if not.
bool has_axis(call& self, const tensor& data, std::size_t axis);

/// The starts of the lines, with at least one axis.
tensor starts_of(const tensor& all, std::size_t axis);

/// The offsets at which the elements of `layout` lie.
inline unary offsets_in(const tensor& layout) {
  return [layout](const term& index) { return layout.offset_at(index); };
}

}  // namespace volley::detail
