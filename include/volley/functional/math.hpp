#pragma once

#include <concepts>
#include <cstddef>
#include <type_traits>

#include <volley/functional/vocabulary.hpp>

// OpenCL's built-in mathematics, with its accuracy, for traced functions.
namespace volley {

namespace detail {

template <class T, class Lane>
struct with_lanes {
  using type = Lane;
};

template <class T, std::size_t N, class Lane>
struct with_lanes<vec<T, N>, Lane> {
  using type = vec<Lane, N>;
};

template <class T, class Lane>
using with_lanes_t = typename with_lanes<T, Lane>::type;

/// The floating-point type of a call: the widest among its arguments, or `double` if they are all integers.
template <class First, class... Rest>
struct real_type {
  using type = std::conditional_t<std::is_integral_v<First>, double, sum_t<First>>;
};

template <class First, class Second, class... Rest>
struct real_type<First, Second, Rest...> : real_type<meeting_t<First, Second>, Rest...> {};

template <class T>
constexpr void check_real() {
  static_assert(std::is_floating_point_v<lane_t<T>>, "this function needs real numbers, or vectors of float or double");
}

template <std::size_t Arity>
struct real_function {
  const char* name;

  template <class... T>
    requires(sizeof...(T) == Arity)
  auto operator()(const expr<T>&... arguments) const {
    using real = typename real_type<T...>::type;
    check_real<real>();
    return typed<real>(builtin(type_of<real>(), name, {term_as<real>(arguments)...}));
  }
};

/// Of a real number and an `int`.
struct power_function {
  const char* name;

  template <class T, std::integral Exponent>
  auto operator()(const expr<T>& value, const expr<Exponent>& exponent) const {
    using real = typename real_type<T>::type;
    check_real<real>();
    return typed<real>(
        builtin(type_of<real>(), name, {term_as<real>(value), term_as<with_lanes_t<real, int>>(exponent)}));
  }
};

/// Of vectors of up to four lanes. It gives a number, unless `KeepsLanes`.
template <std::size_t Arity, bool KeepsLanes>
struct geometric_function {
  const char* name;

  template <class T, std::same_as<expr<T>>... Rest>
    requires(1 + sizeof...(Rest) == Arity)
  auto operator()(const expr<T>& first, const Rest&... rest) const {
    using real = sum_t<T>;
    check_real<real>();
    static_assert(sizeof(T) <= 4 * sizeof(lane_t<T>), "OpenCL's geometric functions take at most four lanes");
    using result = std::conditional_t<KeepsLanes, real, lane_t<real>>;
    return typed<result>(builtin(type_of<result>(), name, {term_as<real>(first), term_as<real>(rest)...}));
  }
};

/// Works in the type of its first argument, with no promotion, so that `add_sat(byte, 1)` stops at 255.
template <std::size_t Arity, bool GivesUnsigned = false>
struct integer_function {
  const char* name;

  template <class T, class... Rest>
    requires(1 + sizeof...(Rest) == Arity)
  auto operator()(const expr<T>& first, const expr<Rest>&... rest) const {
    static_assert(std::is_integral_v<lane_t<T>> && (std::is_integral_v<lane_t<Rest>> && ...),
                  "this function needs integers, or vectors of them");
    using result = std::conditional_t<GivesUnsigned, with_lanes_t<T, std::make_unsigned_t<lane_t<T>>>, T>;
    return typed<result>(builtin(type_of<result>(), name, {term_of(first), term_as<T>(rest)...}));
  }
};

struct real_test {
  const char* name;

  template <class T>
    requires number<sum_t<T>>
  expr<bool> operator()(const expr<T>& value) const {
    using real = std::conditional_t<std::is_integral_v<T>, float, sum_t<T>>;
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

// Many of these are everyday words. In a namespace of their own, no local variable is said to shadow them.
inline namespace math {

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
inline constexpr detail::lifted logb{detail::real_function<1>{"logb"}};
inline constexpr detail::lifted sinpi{detail::real_function<1>{"sinpi"}};
inline constexpr detail::lifted cospi{detail::real_function<1>{"cospi"}};
inline constexpr detail::lifted tanpi{detail::real_function<1>{"tanpi"}};
inline constexpr detail::lifted asinpi{detail::real_function<1>{"asinpi"}};
inline constexpr detail::lifted acospi{detail::real_function<1>{"acospi"}};
inline constexpr detail::lifted atanpi{detail::real_function<1>{"atanpi"}};
inline constexpr detail::lifted degrees{detail::real_function<1>{"degrees"}};
inline constexpr detail::lifted radians{detail::real_function<1>{"radians"}};
inline constexpr detail::lifted sign{detail::real_function<1>{"sign"}};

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
inline constexpr detail::lifted powr{detail::real_function<2>{"powr"}};
inline constexpr detail::lifted atan2pi{detail::real_function<2>{"atan2pi"}};
inline constexpr detail::lifted maxmag{detail::real_function<2>{"maxmag"}};
inline constexpr detail::lifted minmag{detail::real_function<2>{"minmag"}};
inline constexpr detail::lifted step{detail::real_function<2>{"step"}};

inline constexpr detail::lifted fma{detail::real_function<3>{"fma"}};
inline constexpr detail::lifted mad{detail::real_function<3>{"mad"}};
inline constexpr detail::lifted mix{detail::real_function<3>{"mix"}};
inline constexpr detail::lifted smoothstep{detail::real_function<3>{"smoothstep"}};

inline constexpr detail::lifted ldexp{detail::power_function{"ldexp"}};
inline constexpr detail::lifted pown{detail::power_function{"pown"}};
inline constexpr detail::lifted rootn{detail::power_function{"rootn"}};

inline constexpr detail::lifted dot{detail::geometric_function<2, false>{"dot"}};
inline constexpr detail::lifted cross{detail::geometric_function<2, true>{"cross"}};
inline constexpr detail::lifted length{detail::geometric_function<1, false>{"length"}};
inline constexpr detail::lifted normalize{detail::geometric_function<1, true>{"normalize"}};

inline constexpr detail::lifted isnan{detail::real_test{"isnan"}};
inline constexpr detail::lifted isinf{detail::real_test{"isinf"}};
inline constexpr detail::lifted isfinite{detail::real_test{"isfinite"}};
inline constexpr detail::lifted isnormal{detail::real_test{"isnormal"}};
inline constexpr detail::lifted signbit{detail::real_test{"signbit"}};

inline constexpr detail::lifted popcount{detail::bit_count{"popcount"}};
inline constexpr detail::lifted clz{detail::bit_count{"clz"}};
inline constexpr detail::lifted abs_diff{detail::integer_function<2, true>{"abs_diff"}};
inline constexpr detail::lifted add_sat{detail::integer_function<2>{"add_sat"}};
inline constexpr detail::lifted sub_sat{detail::integer_function<2>{"sub_sat"}};
inline constexpr detail::lifted hadd{detail::integer_function<2>{"hadd"}};
inline constexpr detail::lifted rhadd{detail::integer_function<2>{"rhadd"}};
inline constexpr detail::lifted mul_hi{detail::integer_function<2>{"mul_hi"}};
inline constexpr detail::lifted mul24{detail::integer_function<2>{"mul24"}};
inline constexpr detail::lifted rotl{detail::integer_function<2>{"rotate"}};
inline constexpr detail::lifted mad_hi{detail::integer_function<3>{"mad_hi"}};
inline constexpr detail::lifted mad_sat{detail::integer_function<3>{"mad_sat"}};
inline constexpr detail::lifted mad24{detail::integer_function<3>{"mad24"}};

/// The fraction, of a size from 1/2 up to 1, and the exponent, as a pair. Zero, infinity and NaN come with 0.
inline constexpr detail::lifted frexp{
    []<class Given, std::floating_point T = detail::sum_t<Given>>(const expr<Given>& given) {
      const expr<T> value = given;
      const auto floor_of_log =
          detail::typed<int>(detail::builtin(detail::type_of<int>(), "ilogb", {detail::term_of(value)}));
      const expr<int> exponent = if_else(isfinite(value) && value != T{0}, floor_of_log + 1, 0);
      return make<std::pair<T, int>>(ldexp(value, -exponent), exponent);
    }};

/// The fractional and the whole part, as a pair. Both have the number's sign.
inline constexpr detail::lifted modf{
    []<class Given, std::floating_point T = detail::sum_t<Given>>(const expr<Given>& given) {
      const expr<T> value = given;
      const expr<T> whole = trunc(value);
      return make<std::pair<T, T>>(copysign(if_else(isinf(value), T{0}, value - whole), value), whole);
    }};

/// The sine and the cosine, as a pair.
inline constexpr detail::lifted sincos{[](const auto& angle) {
  using part = typename decltype(sin(angle))::value_type;
  return make<std::pair<part, part>>(sin(angle), cos(angle));
}};

inline constexpr detail::lifted real{[](const auto& z) { return z.real(); }};
inline constexpr detail::lifted imag{[](const auto& z) { return z.imag(); }};
inline constexpr detail::lifted conj{[]<class T>(const expr<T>& z) { return make<T>(z.real(), -z.imag()); }};
inline constexpr detail::lifted norm{[](const auto& z) { return z.real() * z.real() + z.imag() * z.imag(); }};
inline constexpr detail::lifted arg{[](const auto& z) { return atan2(z.imag(), z.real()); }};

inline constexpr detail::lifted abs{[]<class T>(const expr<T>& value) {
  if constexpr (detail::complex_number<T>) {
    return hypot(value.real(), value.imag());
  } else if constexpr (std::is_floating_point_v<detail::sum_t<detail::lane_t<T>>>) {
    return fabs(value);
  } else {
    detail::check_arithmetic<T>();
    using promoted = detail::promoted_t<T>;
    const detail::type& of = detail::type_of<promoted>();
    const detail::term magnitude =
        detail::builtin(detail::unsigned_like(of), "abs", {detail::term_as<promoted>(value)});
    return detail::typed<promoted>(detail::reinterpret(of, magnitude));
  }
}};

/// As `std::clamp`, so a NaN stays one. On a vector it is OpenCL's, lane by lane.
inline constexpr detail::lifted clamp{[]<class T>(const expr<T>& value, const auto& low, const auto& high) {
  if constexpr (detail::is_vec<T>) {
    return detail::typed<T>(detail::builtin(
        detail::type_of<T>(), "clamp", {detail::term_of(value), detail::term_as<T>(low), detail::term_as<T>(high)}));
  } else if constexpr (std::is_integral_v<T>) {
    return min(max(value, low), high);
  } else {
    return if_else(value < low, low, if_else(high < value, high, value));
  }
}};

}  // namespace math
}  // namespace volley
