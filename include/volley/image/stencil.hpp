#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>

#include <volley/image/border.hpp>

namespace volley {

namespace detail {

/// The pixels around one, while a stencil's function is traced.
template <class T>
class neighbourhood {
 public:
  /// `w(dx)`, `w(dy, dx)` or `w(dz, dy, dx)`. Plain integers are part of the kernel, and must lie within the radius.
  /// Traced ones are cut to it.
  template <operand... Offset>
  expr<T> operator()(const Offset&... offsets) const {
    return typed<T>((*load_)(std::array{offset_term(offsets)...}));
  }

 private:
  friend struct inside;
  explicit neighbourhood(const positional& load) : load_(&load) {}

  template <class Offset>
  static term offset_term(const Offset& offset) {
    static_assert(std::integral<value_of_t<Offset>>, "an offset must be an integer: use vl::cast<int>");
    if constexpr (std::integral<Offset>) {
      return literal(type_of<std::int64_t>(), static_cast<std::int64_t>(offset));
    } else {
      return term_as<std::int64_t>(offset);
    }
  }

  const positional* load_;
};

}  // namespace detail

/// `stencil(in, out, radius, f[, border])`: each pixel becomes `f(w)`, where `f` reads `w(dx)`, `w(dy, dx)` or
/// `w(dz, dy, dx)`.
/// Waits: no. Scratch: none, unless they overlap.
inline constexpr auto stencil = detail::algorithm<"in, to, value, other, [other]">(
    "stencil",
    [](auto& call, auto& in, auto& out, std::integral auto radius, auto& function, const border& edges = {}) {
      const auto traced = [&](const detail::positional& load) {
        return detail::invoke_on(function,
                                 detail::inside::make<detail::neighbourhood<detail::value_t<decltype(in)>>>(load));
      };
      detail::stencil(call, in, out, static_cast<std::size_t>(radius), traced, detail::inside::state(edges));
    });

}  // namespace volley
