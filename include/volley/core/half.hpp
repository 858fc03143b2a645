#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace volley {

class half;

namespace detail {

/// `std::is_arithmetic`, which a program may not extend, with `half`.
template <class T>
concept arithmetic_or_half = std::is_arithmetic_v<T> || std::same_as<std::remove_cv_t<T>, half>;

/// The type in which a `T` computes, and in which reductions and scans with no `init` sum it.
template <class T>
using sum_t = std::conditional_t<std::same_as<T, half>, float, T>;

constexpr std::uint16_t nearest_half_bits(double value) {
  constexpr std::uint64_t one = 1;
  const auto bits = std::bit_cast<std::uint64_t>(value);
  const std::uint64_t sign = bits >> 63U << 15U;
  const std::uint64_t fraction = bits & ((one << 52U) - 1);
  const int exponent = static_cast<int>(bits >> 52U & 0x7ffU) - 1023;
  if (exponent == 1024 && fraction != 0) return static_cast<std::uint16_t>(sign | 0x7e00U | fraction >> 42U);
  if (exponent > 15) return static_cast<std::uint16_t>(sign | 0x7c00U);
  if (exponent < -25) return static_cast<std::uint16_t>(sign);

  // The leading digit, and any carry from rounding, add to the exponent's field.
  const bool is_normal = exponent >= -14;
  const std::uint64_t field = is_normal ? static_cast<std::uint64_t>(exponent + 14) << 10U : 0;
  const int dropped = is_normal ? 42 : 28 - exponent;
  const std::uint64_t digits = fraction | one << 52U;
  const std::uint64_t nudge = (one << (dropped - 1)) - 1 + (digits >> dropped & 1U);
  return static_cast<std::uint16_t>(sign | (field + ((digits + nudge) >> dropped)));
}

/// A `double` with the same nearest half. An integer that it must round is beyond every finite half.
constexpr double double_for_half(auto value) { return static_cast<double>(value); }

/// An inexact one is moved to the neighbour whose last bit is set, which is no tie between two halves.
constexpr double double_for_half(long double value) {
  if (value > 1e5L || value < -1e5L) return value > 0 ? 1e5 : -1e5;
  const auto nearest = static_cast<double>(value);
  const auto bits = std::bit_cast<std::uint64_t>(nearest);
  const long double excess = value < 0 ? nearest - value : value - nearest;
  if (bits % 2 != 0) return nearest;
  return std::bit_cast<double>(excess > 0 ? bits + 1 : excess < 0 ? bits - 1 : bits);
}

}  // namespace detail

/// IEEE 754's 16-bit floating-point number. It computes as a `float`, as a `short` does as an `int`.
/// `std::bit_cast` gives and takes its bits.
class half {
  template <class Number>
  using computed_with = std::common_type_t<float, detail::sum_t<Number>>;

 public:
  half() = default;

  /// The nearest `half`; of two, the even one.
  template <class Number>
    requires std::is_arithmetic_v<Number>
  constexpr half(Number value) : bits_(detail::nearest_half_bits(detail::double_for_half(value))) {}

  constexpr operator float() const {
    const std::uint32_t magnitude = bits_ & 0x7fffU;
    const std::uint32_t widened = magnitude < 0x400U
                                      ? std::bit_cast<std::uint32_t>(static_cast<float>(magnitude) * 0x1p-24F)
                                      : (magnitude << 13U) + ((magnitude < 0x7c00U ? 112U : 224U) << 23U);
    return std::bit_cast<float>((bits_ & 0x8000U) << 16U | widened);
  }

  template <detail::arithmetic_or_half Number>
  constexpr half& operator+=(Number other) {
    return *this = *this + static_cast<computed_with<Number>>(other);
  }
  template <detail::arithmetic_or_half Number>
  constexpr half& operator-=(Number other) {
    return *this = *this - static_cast<computed_with<Number>>(other);
  }
  template <detail::arithmetic_or_half Number>
  constexpr half& operator*=(Number other) {
    return *this = *this * static_cast<computed_with<Number>>(other);
  }
  template <detail::arithmetic_or_half Number>
  constexpr half& operator/=(Number other) {
    return *this = *this / static_cast<computed_with<Number>>(other);
  }

  constexpr half& operator++() { return *this += 1.0F; }
  constexpr half& operator--() { return *this -= 1.0F; }
  constexpr half operator++(int) {
    const half old = *this;
    ++*this;
    return old;
  }
  constexpr half operator--(int) {
    const half old = *this;
    --*this;
    return old;
  }

 private:
  std::uint16_t bits_;
};

}  // namespace volley

/// What it does not name is as for `float`.
template <>
struct std::numeric_limits<volley::half> : std::numeric_limits<float> {
  static constexpr bool is_iec559 = false;  ///< The format is IEEE 754's, but the arithmetic is `float`'s.
  static constexpr int digits = 11;
  static constexpr int digits10 = 3;
  static constexpr int max_digits10 = 5;
  static constexpr int min_exponent = -13;
  static constexpr int min_exponent10 = -4;
  static constexpr int max_exponent = 16;
  static constexpr int max_exponent10 = 4;

  static constexpr volley::half min() noexcept { return 0x1p-14; }
  static constexpr volley::half max() noexcept { return 65504; }
  static constexpr volley::half lowest() noexcept { return -65504; }
  static constexpr volley::half epsilon() noexcept { return 0x1p-10; }
  static constexpr volley::half round_error() noexcept { return 0.5; }
  static constexpr volley::half denorm_min() noexcept { return 0x1p-24; }
  static constexpr volley::half infinity() noexcept { return std::bit_cast<volley::half>(std::uint16_t{0x7c00}); }
  static constexpr volley::half quiet_NaN() noexcept { return std::bit_cast<volley::half>(std::uint16_t{0x7e00}); }
  static constexpr volley::half signaling_NaN() noexcept { return std::bit_cast<volley::half>(std::uint16_t{0x7d00}); }
};
