#pragma once

#include <volley/detail/primitive/segments.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `segmented_sort(range, offsets[, less])`: sorts the elements from each `offsets[s]` up to `offsets[s + 1]`. Not
/// stable. Offsets that go down or lie outside the range are `errc::out_of_range`, and then nothing moves.
/// Waits: no. Scratch: a copy of the range, or else one position for each tile.
inline constexpr detail::algorithm segmented_sort(
    "segmented_sort", detail::form<detail::role::inout, detail::role::in>(
                          []<class Keys, class Less = decltype(less)>(detail::call& self, const Keys& keys,
                                                                      const auto& offsets, const Less& before = {}) {
                            detail::sort_segments(self, keys, detail::as_offsets(offsets),
                                                  detail::relation<Keys>(before));
                          }));

}  // namespace volley
