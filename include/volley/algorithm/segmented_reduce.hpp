#pragma once

#include <functional>

#include <volley/detail/primitive/segments.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `segmented_reduce(in, offsets, out[, init[, op]])`: `out[s]` is the `reduce` of the elements from `offsets[s]` up to
/// `offsets[s + 1]`, so an empty segment gives `init`. Offsets that go down or lie outside the input are
/// `errc::out_of_range`. Gives the end of the output.
/// Waits: no. Scratch: two values and a position for each work-group.
inline constexpr detail::algorithm segmented_reduce(
    "segmented_reduce", detail::form<detail::role::in, detail::role::in, detail::role::to>(
                            []<class In, class Init = detail::value_t<In>, class Op = std::plus<>>(
                                detail::call& self, const In& in, const auto& offsets, const auto& out,
                                const Init& init = {}, const Op& op = {}) {
                              const detail::scan_job fold = detail::scan_of(in, out, op, init);
                              return out.at(detail::reduce_segments(
                                  self, {fold.in, detail::as_offsets(offsets), out, fold.init, fold.combine}));
                            }));

}  // namespace volley
