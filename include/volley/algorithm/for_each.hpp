#pragma once

#include <type_traits>

#include <volley/detail/compose.hpp>
#include <volley/functional/function.hpp>

namespace volley {

namespace detail {

/// The statement that calls `function` on one element and stores what it makes of that.
template <class Range, class F>
term visit_element(const Range& elements, const term& index, F function) {
  const term before = elements.load(index);
  expr<value_t<Range>> value = typed<value_t<Range>>(before);
  static_assert(std::is_invocable_v<F&, decltype(value)&>,
                "the function cannot be traced: give the lambda an `auto&` parameter, or use VOLLEY_FUNCTION");
  using given = std::remove_cvref_t<decltype(function(value))>;
  term statement = nothing();
  if constexpr (std::is_void_v<given>) {
    function(value);
  } else if constexpr (std::is_same_v<given, effect>) {
    statement = for_effect(function(value).statement);
  } else {
    statement = for_effect(term_of(function(value)));
  }
  if (term_of(value) == before) return statement;
  if constexpr (std::is_const_v<typename Range::element_type>) {
    return failed_term(void_type(),
                       error(errc::invalid_argument, "for_each: the function changes an element of a const range"));
  } else {
    return sequenced(statement, elements.store(index, term_of(value)));
  }
}

template <class Range, class F>
void visit_all(call& self, const Range& elements, const F& function) {
  const auto visit = [&](const window& part, const term& index, const term& /*value*/) {
    return visit_element(elements.with(elements.within(part)), index, function);
  };
  map(self, repeated(literal(bool_type(), 0), elements.size()),
      lazy(bool_type(), elements.size(), elements.origin(), nullptr, visit));
}

}  // namespace detail

/// `for_each(range, f)`: in no particular order. A lambda may change its element (`[](auto& x) { x += 1; }`), and a
/// closure may write through its captured views; return its result from a lambda that calls it.
/// Waits: no. Scratch: none.
inline constexpr detail::algorithm for_each("for_each",
                                            detail::form<detail::role::in>([](detail::call& self, const auto& elements,
                                                                              const auto& function) {
                                              detail::visit_all(self, elements, function);
                                            }));

}  // namespace volley
