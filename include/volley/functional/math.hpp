#pragma once

#include <type_traits>

#include <volley/functional/vocabulary.hpp>

// OpenCL's built-in mathematics, with its accuracy, for traced functions.
namespace volley {

namespace detail {

/// The floating-point type of a call: the widest among its arguments, or `double` if they are all integers.
template <class First, class... Rest>
struct real_type {
  using type = std::conditional_t<std::is_integral_v<First>, double, First>;
};

template <class First, class Second, class... Rest>
struct real_type<First, Second, Rest...> : real_type<meeting_t<First, Second>, Rest...> {};

template <std::size_t Arity>
struct real_function {
  const char* name;

  template <class... T>
    requires(sizeof...(T) == Arity)
  auto operator()(const expr<T>&... arguments) const {
    using real = typename real_type<T...>::type;
    return typed<real>(builtin(type_of<real>(), name, {term_as<real>(arguments)...}));
  }
};

struct real_test {
  const char* name;

  template <number T>
  expr<bool> operator()(const expr<T>& value) const {
    using real = std::conditional_t<std::is_integral_v<T>, float, T>;
    return typed<bool>(builtin(type_of<int>(), name, {term_as<real>(value)}));
  }
};

struct bit_count {
  const char* name;

  template <std::integral T>
  expr<int> operator()(const expr<T>& value) const {
    return typed<int>(builtin(type_of<T>(), name, {term_of(value)}));
  }
};

}  // namespace detail

inline constexpr detail::lifted sqrt{detail::real_function<1>{"sqrt"}};
inline constexpr detail::lifted rsqrt{detail::real_function<1>{"rsqrt"}};
inline constexpr detail::lifted cbrt{detail::real_function<1>{"cbrt"}};
inline constexpr detail::lifted exp{detail::real_function<1>{"exp"}};
inline constexpr detail::lifted exp2{detail::real_function<1>{"exp2"}};
inline constexpr detail::lifted exp10{detail::real_function<1>{"exp10"}};
inline constexpr detail::lifted expm1{detail::real_function<1>{"expm1"}};
inline constexpr detail::lifted log{detail::real_function<1>{"log"}};
inline constexpr detail::lifted log2{detail::real_function<1>{"log2"}};
inline constexpr detail::lifted log10{detail::real_function<1>{"log10"}};
inline constexpr detail::lifted log1p{detail::real_function<1>{"log1p"}};
inline constexpr detail::lifted sin{detail::real_function<1>{"sin"}};
inline constexpr detail::lifted cos{detail::real_function<1>{"cos"}};
inline constexpr detail::lifted tan{detail::real_function<1>{"tan"}};
inline constexpr detail::lifted asin{detail::real_function<1>{"asin"}};
inline constexpr detail::lifted acos{detail::real_function<1>{"acos"}};
inline constexpr detail::lifted atan{detail::real_function<1>{"atan"}};
inline constexpr detail::lifted sinh{detail::real_function<1>{"sinh"}};
inline constexpr detail::lifted cosh{detail::real_function<1>{"cosh"}};
inline constexpr detail::lifted tanh{detail::real_function<1>{"tanh"}};
inline constexpr detail::lifted asinh{detail::real_function<1>{"asinh"}};
inline constexpr detail::lifted acosh{detail::real_function<1>{"acosh"}};
inline constexpr detail::lifted atanh{detail::real_function<1>{"atanh"}};
inline constexpr detail::lifted erf{detail::real_function<1>{"erf"}};
inline constexpr detail::lifted erfc{detail::real_function<1>{"erfc"}};
inline constexpr detail::lifted tgamma{detail::real_function<1>{"tgamma"}};
inline constexpr detail::lifted lgamma{detail::real_function<1>{"lgamma"}};
inline constexpr detail::lifted floor{detail::real_function<1>{"floor"}};
inline constexpr detail::lifted ceil{detail::real_function<1>{"ceil"}};
inline constexpr detail::lifted round{detail::real_function<1>{"round"}};
inline constexpr detail::lifted trunc{detail::real_function<1>{"trunc"}};
inline constexpr detail::lifted rint{detail::real_function<1>{"rint"}};
inline constexpr detail::lifted fabs{detail::real_function<1>{"fabs"}};

inline constexpr detail::lifted pow{detail::real_function<2>{"pow"}};
inline constexpr detail::lifted atan2{detail::real_function<2>{"atan2"}};
inline constexpr detail::lifted hypot{detail::real_function<2>{"hypot"}};
inline constexpr detail::lifted fmod{detail::real_function<2>{"fmod"}};
inline constexpr detail::lifted remainder{detail::real_function<2>{"remainder"}};
inline constexpr detail::lifted fmin{detail::real_function<2>{"fmin"}};
inline constexpr detail::lifted fmax{detail::real_function<2>{"fmax"}};
inline constexpr detail::lifted fdim{detail::real_function<2>{"fdim"}};
inline constexpr detail::lifted copysign{detail::real_function<2>{"copysign"}};
inline constexpr detail::lifted nextafter{detail::real_function<2>{"nextafter"}};
inline constexpr detail::lifted fma{detail::real_function<3>{"fma"}};

inline constexpr detail::lifted isnan{detail::real_test{"isnan"}};
inline constexpr detail::lifted isinf{detail::real_test{"isinf"}};
inline constexpr detail::lifted isfinite{detail::real_test{"isfinite"}};
inline constexpr detail::lifted signbit{detail::real_test{"signbit"}};

inline constexpr detail::lifted popcount{detail::bit_count{"popcount"}};
inline constexpr detail::lifted clz{detail::bit_count{"clz"}};

inline constexpr detail::lifted abs{[]<class T>(const expr<T>& value) {
  using promoted = detail::promoted_t<T>;
  const detail::type& of = detail::type_of<promoted>();
  const detail::term given = detail::term_as<promoted>(value);
  return detail::typed<promoted>(
      of.holds_floats() ? detail::builtin(of, "fabs", {given})
                        : detail::reinterpret(of, detail::builtin(detail::unsigned_like(of), "abs", {given})));
}};

inline constexpr detail::lifted clamp{
    [](const auto& value, const auto& low, const auto& high) { return min(max(value, low), high); }};

}  // namespace volley
