#pragma once

#include <type_traits>

#include <volley/container/view.hpp>
#include <volley/image/border.hpp>

// Linear filters in up to three dimensions, with the meaning that SciPy's ndimage gives them. An integer output is
// rounded to the nearest value, ties to even, and saturates.
namespace volley {

namespace detail {

template <class T>
constexpr void check_weighable() {
  static_assert(std::is_arithmetic_v<T> || is_vec<T>,
                "this filter needs pixels that are numbers or vectors such as vl::uchar4: use vl::stencil for others");
}

template <class W>
sequence weights_of(const W& weights) {
  if constexpr (nested_array<W>) {
    return array_elements(weights);
  } else {
    static_assert(range_like<const W&>, "the weights must be a C array, a view or an image");
    static_assert(std::is_arithmetic_v<range_value_t<const W&>>, "the weights must be numbers");
    return elements_of(weights);
  }
}

template <bool Flipped>
inline constexpr auto weighing_form = form<role::in, role::to>(
    []<class In, class Out>(call& self, const In& in, const Out& out, const auto& weights, const border& edges = {}) {
      check_weighable<value_t<In>>();
      check_weighable<value_t<Out>>();
      correlate(self, in, out, weights_of(weights), Flipped, inside::state(edges));
    });

}  // namespace detail

/// `correlate(in, out, weights[, border])`: `out[p]` is the sum of `weights[k] * in[p + k - extent / 2]`. The weights
/// have as many axes as `in`.
/// Waits: no. Scratch: none, unless they overlap.
inline constexpr detail::algorithm correlate("correlate", detail::weighing_form<false>);

/// `convolve(in, out, weights[, border])`: `out[p]` is the sum of `weights[k] * in[p - k + extent / 2]`.
/// Waits: no. Scratch: none, unless they overlap.
inline constexpr detail::algorithm convolve("convolve", detail::weighing_form<true>);

/// `gaussian_blur(in, out, sigma[, border])`: along every axis, out to 4 `sigma`. Rounds once, at the end.
/// Waits: no. Scratch: floating-point copies of the image, up to one for each axis but the first.
inline constexpr detail::algorithm gaussian_blur(
    "gaussian_blur",
    detail::form<detail::role::in, detail::role::to>([]<class In, class Out>(detail::call& self, const In& in,
                                                                             const Out& out, double sigma,
                                                                             const border& edges = {}) {
      detail::check_weighable<detail::value_t<In>>();
      detail::check_weighable<detail::value_t<Out>>();
      detail::gaussian_blur(self, in, out, sigma, detail::inside::state(edges));
    }));

}  // namespace volley
