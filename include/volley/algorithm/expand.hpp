#pragma once

#include <volley/detail/primitive/expand.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `expand(counts, out, f)`: writes `f(i, j)` for each position `i` and each `j` below `counts[i]`, in that order. Both
/// are `std::size_t`. If the output is too short, nothing is written. Gives its end.
/// Waits: no. Scratch: one position for each tile of counts.
inline constexpr auto expand =
    detail::algorithm<"in, to, binary">("expand", [](auto& call, auto& counts, auto& out, auto& function) {
      static_assert(std::is_integral_v<detail::value_t<decltype(counts)>>, "the counts must be integers");
      using made = detail::traced_result_t<std::remove_cvref_t<decltype(function)>, std::size_t, std::size_t>;
      return out.at(detail::expand(call, counts, out, detail::trace_binary<made, std::size_t>(function)));
    });

}  // namespace volley
