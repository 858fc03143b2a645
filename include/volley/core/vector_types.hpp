#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace volley {

/// The host's side of OpenCL's vector types. Those of up to four lanes have members `x`, `y`, `z` and `w`.
template <class T, std::size_t N>
struct alignas(N * sizeof(T)) vec {
  T s[N];  // NOLINT(*-avoid-c-arrays): lets the lanes be listed in one pair of braces.

  constexpr T& operator[](std::size_t lane) { return s[lane]; }
  constexpr const T& operator[](std::size_t lane) const { return s[lane]; }
  bool operator==(const vec&) const = default;
};

template <class T>
struct alignas(2 * sizeof(T)) vec<T, 2> {
  T x, y;

  constexpr T& operator[](std::size_t lane) { return lane == 0 ? x : y; }
  constexpr const T& operator[](std::size_t lane) const { return lane == 0 ? x : y; }
  bool operator==(const vec&) const = default;
};

template <class T>
struct alignas(4 * sizeof(T)) vec<T, 3> {
  T x, y, z;

  constexpr T& operator[](std::size_t lane) { return lane == 0 ? x : lane == 1 ? y : z; }
  constexpr const T& operator[](std::size_t lane) const { return lane == 0 ? x : lane == 1 ? y : z; }
  bool operator==(const vec&) const = default;
};

template <class T>
struct alignas(4 * sizeof(T)) vec<T, 4> {
  T x, y, z, w;

  constexpr T& operator[](std::size_t lane) { return lane == 0 ? x : lane == 1 ? y : lane == 2 ? z : w; }
  constexpr const T& operator[](std::size_t lane) const { return lane == 0 ? x : lane == 1 ? y : lane == 2 ? z : w; }
  bool operator==(const vec&) const = default;
};

namespace detail {

/// Whether a number may stand for a vector with that in each lane. As in OpenCL C, a fraction is never cut off.
template <class Number, class Lane>
concept spreads_over = std::is_integral_v<Number> || std::is_enum_v<Number> ||
                       (std::is_floating_point_v<Number> && std::is_floating_point_v<Lane>);

template <class T, std::size_t N>
constexpr vec<T, N> spread(auto value) {
  vec<T, N> all{};
  for (std::size_t lane = 0; lane < N; ++lane) all[lane] = static_cast<T>(value);
  return all;
}

}  // namespace detail

// Arithmetic works lane by lane, with no promotion.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is an operator.
#define VOLLEY_DETAIL_LANEWISE(symbol)                                                                       \
  template <class T, std::size_t N>                                                                          \
  constexpr vec<T, N> operator symbol(vec<T, N> left, const vec<T, N>& right) {                              \
    for (std::size_t lane = 0; lane < N; ++lane) left[lane] = static_cast<T>(left[lane] symbol right[lane]); \
    return left;                                                                                             \
  }                                                                                                          \
  template <class T, std::size_t N, detail::spreads_over<T> Number>                                          \
  constexpr vec<T, N> operator symbol(const vec<T, N>& left, Number right) {                                 \
    return left symbol detail::spread<T, N>(right);                                                          \
  }                                                                                                          \
  template <class T, std::size_t N, detail::spreads_over<T> Number>                                          \
  constexpr vec<T, N> operator symbol(Number left, const vec<T, N>& right) {                                 \
    return detail::spread<T, N>(left) symbol right;                                                          \
  }                                                                                                          \
  template <class T, std::size_t N, class Right>                                                             \
    requires(std::is_same_v<Right, vec<T, N>> || detail::spreads_over<Right, T>)                             \
  constexpr vec<T, N>& operator symbol##=(vec<T, N>& left, const Right & right) {                            \
    return left = left symbol right;                                                                         \
  }
// NOLINTEND(bugprone-macro-parentheses)

VOLLEY_DETAIL_LANEWISE(+)
VOLLEY_DETAIL_LANEWISE(-)
VOLLEY_DETAIL_LANEWISE(*)
VOLLEY_DETAIL_LANEWISE(/)
VOLLEY_DETAIL_LANEWISE(%)
VOLLEY_DETAIL_LANEWISE(&)
VOLLEY_DETAIL_LANEWISE(|)
VOLLEY_DETAIL_LANEWISE(^)

#undef VOLLEY_DETAIL_LANEWISE

template <class T, std::size_t N>
constexpr vec<T, N> operator-(vec<T, N> value) {
  for (std::size_t lane = 0; lane < N; ++lane) value[lane] = static_cast<T>(-value[lane]);
  return value;
}

#define VOLLEY_DETAIL_VECTORS(name, lane) \
  using name##2 = vec<lane, 2>;           \
  using name##3 = vec<lane, 3>;           \
  using name##4 = vec<lane, 4>;           \
  using name##8 = vec<lane, 8>;           \
  using name##16 = vec<lane, 16>

VOLLEY_DETAIL_VECTORS(char, std::int8_t);
VOLLEY_DETAIL_VECTORS(uchar, std::uint8_t);
VOLLEY_DETAIL_VECTORS(short, std::int16_t);
VOLLEY_DETAIL_VECTORS(ushort, std::uint16_t);
VOLLEY_DETAIL_VECTORS(int, std::int32_t);
VOLLEY_DETAIL_VECTORS(uint, std::uint32_t);
VOLLEY_DETAIL_VECTORS(long, std::int64_t);
VOLLEY_DETAIL_VECTORS(ulong, std::uint64_t);
VOLLEY_DETAIL_VECTORS(float, float);
VOLLEY_DETAIL_VECTORS(double, double);

#undef VOLLEY_DETAIL_VECTORS

}  // namespace volley
