#pragma once

#include <functional>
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

/// Calls the user's function with traced values.
template <class F, class... T>
auto invoke(const F& function, expr<T>... arguments) {
  auto callable = traceable(function);
  constexpr bool is_traceable = std::is_invocable_v<decltype(callable)&, expr<T>&...>;
  static_assert(is_traceable,
                "the function cannot be traced: give the lambda `auto` parameters, one for each argument, or use "
                "VOLLEY_FUNCTION");
  if constexpr (!is_traceable) {
    return expr<bool>();
  } else if constexpr (std::is_void_v<std::invoke_result_t<decltype(callable)&, expr<T>&...>>) {
    static_assert(never<F>, "the function gives no value: add a return statement");
  } else {
    return to_expr(callable(arguments...));
  }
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

/// A function of a pair or a zip's element that hands `function` its members.
template <class F>
auto unpacking(F function) {
  return [function = std::move(function)](const auto& both) {
    return detail::invoke(function, get<0>(both), get<1>(both));
  };
}

}  // namespace volley::detail
