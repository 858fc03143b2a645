#pragma once

#include <volley/detail/ir/term.hpp>
#include <volley/detail/primitive/images.hpp>

// Arithmetic on pixels, which are numbers, or vectors or arrays of them.
namespace volley::detail {

/// The type of one channel.
const type& channel_of(const type& pixel);
/// `float`, or `double` if that is allowed and either pixel has more digits than a `float`.
const type& weight_type(const type& in, const type& out, bool has_double);
/// A pixel of as many lanes, of type `lane`.
const type& with_lanes_of(const type& pixel, const type& lane);
/// As `convert`, except that a number stands for each channel of an array too.
term as_pixel(const type& pixel, const term& value);
/// As `as_pixel`, except that floating-point lanes become integers by rounding, ties to even, and saturate. NaN becomes
/// the lowest value or 0.
term quantized(const type& pixel, const term& value);

/// As `convert`, except that a lane which is converted on to a type at least as large as it had starts again from what
/// it was, with all of its digits.
term widened(const type& pixel, const term& value);
/// As `choose`, but with no branch, into which a compiler would move loads that it then cannot vectorise.
term picked(const term& condition, const term& if_true, const term& if_false);
/// `low`, moved towards `high` by `share`. With a share of 0 it stays as it is, even beside an infinity.
term blended(const term& low, const term& high, const term& share);
/// The same number, marked as the fraction of a position at which a view is sampled.
term sampled_fraction(const term& fraction);
bool is_sampled_fraction(const node& at);
/// By comparisons alone. A NaN becomes `low`.
term clamped(const term& value, const term& low, const term& high);

/// An unsigned number whose order is the default order of `value`, with NaNs last. Every bit of `value` is kept.
term order_key(const term& value);
term from_order_key(const type& lane, const term& key);

/// The signed `index` brought into `[0, extent)`. It has no branches, so that equal ones are computed once.
term folded(border_mode rule, const term& index, const term& extent);

}  // namespace volley::detail
