#pragma once

#include <cstddef>
#include <cstdint>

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
