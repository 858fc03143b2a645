#pragma once

#include <functional>
#include <type_traits>
#include <utility>

#include <volley/detail/algorithm/compare.hpp>
#include <volley/detail/primitive/set_operation.hpp>
#include <volley/detail/typed/compose.hpp>

// The typed pieces of the algorithms that compare elements with values, or with those of another range.
namespace volley::detail {

/// A tracer that takes an `A` and a `B`.
template <class A, class B, class Result = bool, class F>
binary trace_mixed(F function) {
  return [function = std::move(function)](const term& left, const term& right) {
    return term_as<Result>(detail::invoke(function, typed<A>(left), typed<B>(right)));
  };
}

template <class In, class F>
unary predicate(const F& function) {
  return trace_unary<bool, value_t<In>>(function);
}

/// Whether an element of `In` equals `value`.
template <class In, class X, class Same = std::equal_to<>>
unary equal_to_value(const X& value, const Same& equality = {}) {
  const binary same = trace_mixed<value_t<In>, value_of_t<X>>(equality);
  return [same, wanted = value_term(value)](const term& element) { return same(element, wanted); };
}

inline sequence flags_of(const sequence& in, unary test) { return transformed(in, bool_type(), std::move(test)); }

/// The elements of `in2` that stand beside those of `in`. The call fails if it has fewer.
template <class In2>
In2 beside(call& self, const sequence& in, const In2& in2) {
  return in2.with(fit(self, in2, in.size(), fault::input_too_short));
}

/// The form `(in, in2, ...)` of a body that takes two whole ranges, for an `in2` that is only an iterator.
template <class Body>
constexpr auto form_without_second_end(Body body) {
  return form<role::in, role::from>(
      [body](call& self, const auto& in, const auto& in2, const auto&... rest)
        requires std::is_invocable_v<const Body&, call&, decltype(in), decltype(in2), decltype(rest)...>
      { return body(self, in, beside(self, in, in2), rest...); });
}

/// An algorithm over two ranges, of which the second may lack its end.
template <class Body>
constexpr auto two_range_algorithm(const char* name, Body body) {
  return algorithm(name, form<role::in, role::in>(body), form_without_second_end(body));
}

template <class Same, class T>
inline constexpr bool is_equality = std::is_same_v<Same, std::equal_to<>> || std::is_same_v<Same, std::equal_to<T>>;

template <class Text, class Pattern, class Matches>
search_job search_of(const Text& text, const Pattern& pattern, const Matches& matches) {
  using item = value_t<Text>;
  constexpr bool is_equivalence = std::is_same_v<item, value_t<Pattern>> && is_equality<Matches, item>;
  return {text, pattern, trace_mixed<item, value_t<Pattern>>(matches),
          is_equivalence ? matching::equivalence : matching::arbitrary};
}

/// Whether an element of `In` lies before the lower bound of a `Value`.
template <class In, class Value, class Less>
binary before_lower_bound(const Less& less) {
  return trace_mixed<value_t<In>, Value>(less);
}

template <class In, class Value, class Less>
binary before_upper_bound(const Less& less) {
  return negated(exchanged(trace_mixed<Value, value_t<In>>(less)));
}

template <set_kind Kind>
inline constexpr auto set_form = form<role::in, role::in, role::to>(
    []<class In, class Less = decltype(less)>(call& self, const In& in, const auto& in2, const auto& out,
                                              const Less& before = {}) {
      return out.at(set_operation(self, Kind, in, in2, out, relation<In>(before)));
    });

}  // namespace volley::detail
