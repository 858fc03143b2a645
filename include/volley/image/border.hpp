#pragma once

#include <utility>

#include <volley/detail/primitive/images.hpp>
#include <volley/detail/typed/algorithm.hpp>

namespace volley {

/// What a filter sees beyond the edges of `a b c d`.
class border {
 public:
  using mode = detail::border_mode;

  static constexpr mode clamp = mode::clamp;      ///< `a a a | a b c d | d d d`
  static constexpr mode reflect = mode::reflect;  ///< `c b a | a b c d | d c b`
  static constexpr mode wrap = mode::wrap;        ///< `b c d | a b c d | a b c`

  /// `v v v | a b c d | v v v`, with `v` converted to the type of the pixels. It may be a future.
  template <detail::operand X>
  static border constant(const X& value) {
    return {mode::constant, detail::value_term(value)};
  }

  border(mode rule = clamp) : state_{rule, nullptr} {}

 private:
  friend struct detail::inside;
  border(mode rule, detail::term value) : state_{rule, std::move(value)} {}

  detail::border_rule state_;
};

}  // namespace volley
