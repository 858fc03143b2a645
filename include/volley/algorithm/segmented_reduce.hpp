#pragma once

#include <functional>

#include <volley/detail/primitive/segments.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `segmented_reduce(in, offsets, out[, init[, op]])`: `out[s]` is the `reduce` of the elements from `offsets[s]` up to
/// `offsets[s + 1]`, so an empty segment gives `init`. Offsets that go down or lie outside the input are
/// `errc::out_of_range`. Gives the end of the output.
/// Waits: no. Scratch: two values and a position for each work-group.
inline constexpr auto segmented_reduce = detail::algorithm<"in, in, to, [value, binary]">(
    "segmented_reduce", [](auto& call, auto& in, auto& offsets, auto& out, auto&... init_and_op) {
      const auto fold = detail::exclusive(in, out, init_and_op...);
      return out.at(
          detail::reduce_segments(call, {fold.in, detail::as_offsets(offsets), out, fold.init, fold.combine}));
    });

}  // namespace volley
