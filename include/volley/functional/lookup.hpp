#pragma once

#include <boost/preprocessor/seq/for_each.hpp>
#include <volley/functional/math.hpp>

// The functions of `std` that generic code calls without their namespace, as after `using std::abs`.
namespace volley::detail::lookup {

#define VOLLEY_DETAIL_FOUND(state, data, name) \
  template <liftable... Operands>              \
  auto name(const Operands&... operands) {     \
    return volley::name(operands...);          \
  }

// clang-format off
BOOST_PP_SEQ_FOR_EACH(VOLLEY_DETAIL_FOUND, _,
  (abs)(acos)(acosh)(arg)(asin)(asinh)(atan)(atan2)(atanh)(cbrt)(ceil)(conj)(copysign)(cos)
  (cosh)(erf)(erfc)(exp)(exp2)(expm1)(fabs)(fdim)(floor)(fma)(fmax)(fmin)(fmod)(hypot)
  (imag)(isfinite)(isinf)(isnan)(isnormal)(ldexp)(lgamma)(log)(log10)(log1p)(log2)(logb)(nextafter)(norm)
  (popcount)(pow)(real)(remainder)(rint)(round)(signbit)(sin)(sinh)(sqrt)(tan)(tanh)(tgamma)(trunc))
// clang-format on

#undef VOLLEY_DETAIL_FOUND

// These treat NaNs as `std` does, unlike `vl::min` and `vl::max`. The overloads for one type are to win over `std`'s.

template <liftable... Operands>
  requires(sizeof...(Operands) == 2)
auto min(const Operands&... operands) {
  return lift([](const auto& a, const auto& b) { return if_else(b < a, b, a); }, operands...);
}

template <liftable... Operands>
  requires(sizeof...(Operands) == 2)
auto max(const Operands&... operands) {
  return lift([](const auto& a, const auto& b) { return if_else(a < b, b, a); }, operands...);
}

template <liftable... Operands>
  requires(sizeof...(Operands) == 3)
auto clamp(const Operands&... operands) {
  return volley::clamp(operands...);
}

template <class T>
expr<T> min(const expr<T>& a, const expr<T>& b) {
  return if_else(b < a, b, a);
}

template <class T>
expr<T> max(const expr<T>& a, const expr<T>& b) {
  return if_else(a < b, b, a);
}

template <class T>
expr<T> clamp(const expr<T>& value, const expr<T>& low, const expr<T>& high) {
  return volley::clamp(value, low, high);
}

}  // namespace volley::detail::lookup
