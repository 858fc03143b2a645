#pragma once

#include <volley/detail/compose.hpp>

namespace volley {

namespace detail {

/// `draw` gives a generator's next `size` values.
template <class G>
struct generator_traits {
  static sequence draw(G generator, const count& size) {
    static_assert(symbolic<std::remove_cvref_t<std::invoke_result_t<G&>>>,
                  "the generator would run only once, on the host: use VOLLEY_FUNCTION, engine.generate, or vl::fill");
    return repeated(term_of(generator()), size);
  }
};

}  // namespace detail

/// `generate(range, g)`: the device calls `g()` for each element, in no particular order.
/// Waits: no. Scratch: none.
inline constexpr detail::algorithm generate(
    "generate", detail::form<detail::role::inout>([]<class G>(detail::call& self, const auto& out, const G& generator) {
      detail::map(self, detail::generator_traits<G>::draw(generator, out.size()), out);
    }));

}  // namespace volley
