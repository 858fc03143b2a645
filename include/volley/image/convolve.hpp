#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <type_traits>

#include <volley/container/view.hpp>
#include <volley/detail/typed/pixel.hpp>
#include <volley/image/border.hpp>

// Linear filters in up to three dimensions, with the meaning that SciPy's ndimage gives them. Each channel is filtered
// alone. An integer output is rounded to the nearest value, ties to even, and saturates.
namespace volley {

namespace detail {

template <class W>
sequence weights_of(const W& weights) {
  if constexpr (nested_array<W>) {
    return array_elements(weights);
  } else {
    static_assert(range_like<const W&>, "the weights must be a C array, a view or an image");
    static_assert(arithmetic_or_half<range_value_t<const W&>>, "the weights must be numbers");
    return elements_of(weights);
  }
}

inline double sigmas_of(double sigma) { return sigma; }

template <class Number, std::size_t N>
  requires std::is_arithmetic_v<Number>
std::array<double, N> sigmas_of(const std::array<Number, N>& given) {
  std::array<double, N> sigmas{};
  std::ranges::transform(given, sigmas.begin(), [](Number each) { return static_cast<double>(each); });
  return sigmas;
}

template <bool Flipped>
constexpr auto weighing_algorithm(const char* name) {
  return algorithm<"in, to, other, [other]">(
      name, [](call& self, auto& in, auto& out, auto& weights, const border& edges = {}) {
        check_channels(in, out);
        correlate(self, in, out, weights_of(weights), Flipped, inside::state(edges));
      });
}

}  // namespace detail

/// `correlate(in, out, weights[, border])`: `out[p]` is the sum of `weights[k] * in[p + k - extent / 2]`. The weights
/// have as many axes as `in`.
/// Waits: no. Scratch: none, unless they overlap.
inline constexpr auto correlate = detail::weighing_algorithm<false>("correlate");

/// `convolve(in, out, weights[, border])`: `out[p]` is the sum of `weights[k] * in[p - k + extent / 2]`.
/// Waits: no. Scratch: none, unless they overlap.
inline constexpr auto convolve = detail::weighing_algorithm<true>("convolve");

/// `gaussian_blur(in, out, sigma[, border])`: out to 4 `sigma`, which is one number, or a `std::array` with one for
/// each axis. A sigma of 0 leaves its axis alone. Rounds once, at the end. Waits: no. Scratch: floating-point copies of
/// the image, up to one for each axis but the first.
inline constexpr auto gaussian_blur = detail::algorithm<"in, to, value, [other]">(
    "gaussian_blur", [](auto& call, auto& in, auto& out, auto& sigma, const border& edges = {}) {
      detail::check_channels(in, out);
      detail::gaussian_blur(call, in, out, detail::sigmas_of(sigma), detail::inside::state(edges));
    });

}  // namespace volley
