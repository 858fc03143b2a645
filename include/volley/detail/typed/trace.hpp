#pragma once

#include <functional>
#include <tuple>
#include <type_traits>
#include <utility>

#include <volley/functional/vocabulary.hpp>

// Turns the user's functions into tracers.
namespace volley::detail {

template <template <class> class Functor, template <class> class... Known>
inline constexpr bool is_among = (std::is_same_v<Functor<void>, Known<void>> || ...);

template <template <class> class Functor>
concept std_functor =
    requires { typename Functor<void>; } &&
    is_among<Functor, std::plus, std::minus, std::multiplies, std::divides, std::modulus, std::negate, std::equal_to,
             std::not_equal_to, std::less, std::greater, std::less_equal, std::greater_equal, std::logical_and,
             std::logical_or, std::logical_not, std::bit_and, std::bit_or, std::bit_xor, std::bit_not>;

template <class F>
const F& traceable(const F& function) {
  return function;
}

/// `std::plus<int>` takes only `int`s, so it is traced as `std::plus<>` between casts.
template <template <class> class Functor, element T>
  requires std_functor<Functor>
auto traceable(const Functor<T>& /*function*/) {
  return []<class... Arguments>(const Arguments&... arguments) {
    using result = std::invoke_result_t<Functor<T>, std::conditional_t<true, T, Arguments>...>;
    return expr<result>(Functor<void>{}(expr<T>(arguments)...));
  };
}

/// Whether a function has room for these arguments. Volley's own function objects would seem to take any.
template <class F, class... T>
inline constexpr bool takes = std::is_invocable_v<F&, expr<T>&...>;
template <class Body, class... T>
inline constexpr bool takes<formula<Body>, T...> = arity_of<formula<Body>> <= sizeof...(T);
template <class Operation, class... T>
inline constexpr bool takes<lifted<Operation>, T...> = takes<const Operation, T...>;
template <template <class> class Functor, element Fixed, class... T>
  requires std_functor<Functor>
inline constexpr bool takes<Functor<Fixed>, T...> = takes<Functor<void>, std::conditional_t<true, int, T>...>;

template <class T>
inline constexpr bool is_split = false;
template <class A, class B>
inline constexpr bool is_split<std::pair<A, B>> = true;
template <class... T>
inline constexpr bool is_split<std::tuple<T...>> = true;

/// Whether a function cannot take a pair or a tuple whole, but can take its members.
template <class F, class... T>
inline constexpr bool unpacks = false;
template <class F, template <class...> class Tuple, class... T>
  requires(is_split<Tuple<T...>> && !takes<F, Tuple<T...>>)
inline constexpr bool unpacks<F, Tuple<T...>> = takes<F, value_form_t<T>...>;

/// `function(arguments...)`, or of the members of the only one.
template <class F, class... T>
decltype(auto) call_with(F& function, expr<T>&... arguments) {
  if constexpr (unpacks<std::remove_const_t<F>, T...>) {
    auto& whole = nth<0>(arguments...);
    return [&]<std::size_t... I>(std::index_sequence<I...>) -> decltype(auto) {
      return function(volley::get<I>(whole)...);
    }(std::make_index_sequence<std::tuple_size_v<T...>>{});
  } else if constexpr (std::is_invocable_v<F&, expr<T>&...>) {
    return function(arguments...);
  } else {
    static_assert(never<F>,
                  "the function cannot be traced: give the lambda `auto` parameters, one for each argument, or use "
                  "VOLLEY_FUNCTION");
    return expr<bool>();
  }
}

/// What a function has returned, as one traced value.
template <class X>
auto returned(const X& value) {
  if constexpr (is_split<X> && !element<X>) {
    return []<template <class...> class Tuple, class... Part>(const Tuple<Part...>& parts) {
      using whole = Tuple<typename decltype(returned(std::declval<std::remove_cvref_t<Part>>()))::value_type...>;
      return std::apply([](const auto&... each) { return make<whole>(returned(each)...); }, parts);
    }(value);
  } else {
    return to_expr(value);
  }
}

template <class X>
inline constexpr bool is_expr = false;
template <class T>
inline constexpr bool is_expr<expr<T>> = true;

/// Whether a function may hold statements. The others are quicker to call without a trace.
template <class F>
inline constexpr bool may_hold_statements = !is_formula<F>;

/// Calls the user's function with traced values.
template <class F, class... T>
auto invoke(const F& function, expr<T>... arguments) {
  auto callable = traceable(function);
  if constexpr (std::is_void_v<decltype(call_with(callable, arguments...))>) {
    static_assert(never<F>, "the function gives no value: add a return statement");
  } else if constexpr (may_hold_statements<F>) {
    using result = decltype(returned(call_with(callable, arguments...)));
    return inside::make<result>(traced([&] { return term_of(returned(call_with(callable, arguments...))); }));
  } else if constexpr (is_expr<decltype(call_with(callable, arguments...))>) {
    return call_with(callable, arguments...);
  } else {
    return returned(call_with(callable, arguments...));
  }
}

/// The same for a function of something that only stands for values, such as a stencil's window.
template <class F, class Argument>
term invoke_on(F& function, Argument argument) {
  return traced([&] { return term_of(returned(function(argument))); });
}

template <class F, class... T>
using traced_result_t =
    typename decltype(detail::invoke(std::declval<const F&>(), std::declval<expr<T>>()...))::value_type;

/// A tracer that takes a `T` and gives a `Result`. It owns a copy of the function.
template <class Result, class T, class F>
unary trace_unary(F function) {
  return [function = std::move(function)](const term& only) {
    return term_as<Result>(detail::invoke(function, typed<T>(only)));
  };
}

template <class Result, class Left, class Right = Left, class F>
binary trace_binary(F function) {
  return [function = std::move(function)](const term& left, const term& right) {
    return term_as<Result>(detail::invoke(function, typed<Left>(left), typed<Right>(right)));
  };
}

/// A function of a pair that hands `function` its members, even if that could take it whole.
template <class F>
struct unpacking {
  F function;

  template <class A, class B>
  auto operator()(const expr<std::pair<A, B>>& both) const {
    const term whole = term_of(both);
    return detail::invoke(function, typed<A>(member(whole, 0)), typed<B>(member(whole, 1)));
  }
};

template <class F>
unpacking(F) -> unpacking<F>;

template <class F>
inline constexpr bool may_hold_statements<unpacking<F>> = false;

}  // namespace volley::detail
