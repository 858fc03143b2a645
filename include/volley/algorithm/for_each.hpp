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
  static_assert(std::is_invocable_v<F&, expr<item>&>,
                "the function cannot be traced: give the lambda an `auto&` parameter, or use VOLLEY_FUNCTION");
  const auto trace = [&](const term& before) {
    using given = std::remove_cvref_t<std::invoke_result_t<F&, expr<item>&>>;
    F callable = function;  // NOLINT(performance-unnecessary-copy-initialization): it may be a mutable lambda.
    expr<item> value = typed<item>(before);
    term statement;
    if constexpr (std::is_void_v<given>) {
      callable(value);
    } else if constexpr (std::is_same_v<given, effect>) {
      statement = for_effect(callable(value).statement);
    } else {
      statement = for_effect(term_of(callable(value)));
    }
    return visit{statement, term_of(value) != before ? term_of(value) : nullptr};
  };
  visit_each(self, elements, !std::is_const_v<typename Range::element_type>, trace);
}

}  // namespace detail

/// `for_each(range, f)`: in no particular order. A lambda may change its element (`[](auto& x) { x += 1; }`), and a
/// closure may write through its captured views; return its result from a lambda that calls it.
/// Waits: no. Scratch: none.
inline constexpr auto for_each = detail::algorithm<"in, unary">(
    "for_each", [](auto& call, auto& elements, auto& function) { detail::visit_all(call, elements, function); });

}  // namespace volley
