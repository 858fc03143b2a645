#pragma once

#include <volley/detail/primitive/segments.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `segmented_sort(range, offsets[, less])`: sorts the elements from each `offsets[s]` up to `offsets[s + 1]`. Not
/// stable. Offsets that go down or lie outside the range are `errc::out_of_range`, and then nothing moves.
/// Waits: no. Scratch: a copy of the range, or else one position for each tile.
inline constexpr auto segmented_sort = detail::algorithm<"inout, in, [binary]">(
    "segmented_sort", [](auto& call, auto& keys, auto& offsets, auto&... before) {
      detail::sort_segments(call, keys, detail::as_offsets(offsets), keys.order(before...));
    });

}  // namespace volley
