#pragma once

#include <type_traits>

#include <volley/detail/algorithm/visit.hpp>
#include <volley/detail/typed/compose.hpp>
#include <volley/functional/function.hpp>

namespace volley {

namespace detail {

template <class Range, class F>
void visit_all(call& self, const Range& elements, const F& function) {
  using item = value_t<Range>;
  const auto visit = [function](term& element) {
    expr<item> value = typed<item>(element);
    F callable = function;  // NOLINT(performance-unnecessary-copy-initialization): it may be a mutable lambda.
    using given = std::remove_cvref_t<decltype(call_with(callable, value))>;
    term result = nothing();
    if constexpr (std::is_void_v<given> || std::is_same_v<given, effect>) {
      call_with(callable, value);
    } else {
      result = term_of(returned(call_with(callable, value)));
    }
    element = term_of(value);
    return result;
  };
  visit_each(self, elements, !std::is_const_v<typename Range::element_type>, visit);
}

}  // namespace detail

/// `for_each(range, f)`: in no particular order. A lambda may change its element (`[](auto& x) { x += 1; }`), store
/// through captured views and use atomics. Each of those happens exactly once.
/// Waits: no. Scratch: none, unless `f` stores to `range` through a view.
inline constexpr auto for_each = detail::algorithm<"pass, unary">(
    "for_each", [](auto& call, auto& elements, auto& function) { detail::visit_all(call, elements, function); });

}  // namespace volley
