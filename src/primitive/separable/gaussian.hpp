#pragma once

#include <cstddef>
#include <vector>

#include <volley/detail/primitive/images.hpp>

namespace volley::detail {

/// A Gaussian is cut off this many standard deviations from its centre.
inline constexpr double gaussian_reach = 4;

/// The radius beyond which a filter along an axis of `extent` pixels meets nothing new.
std::size_t useful_radius(border_mode rule, std::size_t extent);

/// The weights of a blur along such an axis, which add up to 1. Those beyond the useful radius have been added to the
/// ones that always meet the same pixel.
std::vector<double> gaussian_weights(double sigma, border_mode rule, std::size_t extent);

}  // namespace volley::detail
