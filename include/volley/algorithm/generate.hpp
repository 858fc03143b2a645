#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

namespace detail {

template <class G>
sequence generated(G generator, const count& size) {
  constexpr bool runs_on_device = requires { requires symbolic<std::remove_cvref_t<decltype(generator())>>; };
  static_assert(runs_on_device,
                "the generator does not run on the device: use VOLLEY_FUNCTION, engine.generate(range), or vl::fill");
  if constexpr (runs_on_device) {
    return repeated(term_of(generator()), size);
  } else {
    return {};
  }
}

}  // namespace detail

/// `generate(range, g)`: the device calls `g()` for each element, in no particular order.
/// Waits: no. Scratch: none.
inline constexpr auto generate = detail::algorithm<"inout, other">(
    "generate",
    [](auto& call, auto& out, auto& generator) { detail::map(call, detail::generated(generator, out.size()), out); });

}  // namespace volley
