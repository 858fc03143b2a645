#pragma once

#include <volley/detail/ir/term.hpp>

// Arithmetic on pixels, which are numbers or vectors of them.
namespace volley::detail {

/// `float`, or `double` if that is allowed and either pixel has more digits than a `float`.
const type& weight_type(const type& in, const type& out, bool has_double);
/// A pixel of as many lanes, of type `lane`.
const type& with_lanes_of(const type& pixel, const type& lane);
/// Converts floating-point lanes. To integers it rounds, ties to even, and saturates; NaN becomes the lowest value or
/// 0.
term quantized(const type& pixel, const term& value);

}  // namespace volley::detail
