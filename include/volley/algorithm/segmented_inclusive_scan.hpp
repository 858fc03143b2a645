#pragma once

#include <functional>

#include <volley/detail/primitive/segments.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `segmented_inclusive_scan(in, offsets, out[, op])`: scans the elements from each `offsets[s]` up to `offsets[s + 1]`
/// into the same positions of the output, which is as long as the input and is left alone elsewhere. Offsets that go
/// down or lie outside the input are `errc::out_of_range`. Gives the end of the output.
/// Waits: no. Scratch: a byte for each element.
inline constexpr auto segmented_inclusive_scan = detail::algorithm<"in, in, to, [binary]">(
    "segmented_inclusive_scan", [](auto& call, auto& in, auto& offsets, auto& out, auto&... op) {
      return out.at(detail::scan_segments(call, detail::inclusive(in, out, op...), detail::as_offsets(offsets)));
    });

}  // namespace volley
