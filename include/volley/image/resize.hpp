#pragma once

#include <cstdint>

#include <volley/detail/primitive/images.hpp>
#include <volley/detail/typed/algorithm.hpp>

namespace volley {

enum class filter : std::uint8_t { nearest, linear };

/// `resize(in, out, filter)`: to the extents of `out`. Pixel centres lie at half-integers, and the edges are repeated.
/// Waits: no. Scratch: none, unless they overlap.
inline constexpr auto resize = detail::algorithm<"in, to, other">(
    "resize",
    [](auto& call, auto& in, auto& out, filter kind) { detail::resize(call, in, out, kind == filter::linear); });

}  // namespace volley
