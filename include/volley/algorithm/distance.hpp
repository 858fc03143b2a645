#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `distance(first, last)`: a `future<std::size_t>`, where either end may be pending.
/// Waits: no. Scratch: none.
inline constexpr auto distance =
    detail::algorithm<"in">("distance", [](auto& /*call*/, auto& in) { return in.size(); });

}  // namespace volley
