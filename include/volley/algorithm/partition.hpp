#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `partition(range, pred)`: moves the elements for which `pred` holds to the front, and gives their end.
/// Waits: no. Scratch: a copy of the range.
inline constexpr auto partition =
    detail::algorithm<"inout, unary">("partition", [](auto& call, auto& elements, auto& pred) {
      return elements.at(detail::partition(call, elements, elements.predicate(pred)));
    });

}  // namespace volley
