// The inputs and functions of the cases. They are generic, so that the host, CUDA and Volley's tracer run the same
// code, and each peer can make and check a large input where it lives.
#pragma once

#include <cstdint>

namespace perf {

/// Index to key: distinct, and random to every pass of a sort.
struct random_key {
  constexpr auto operator()(auto index) const {
    const auto a = (index + 1U) * 0x9E3779B1U;
    const auto b = (a ^ (a >> 15U)) * 0x85EBCA77U;
    const auto c = (b ^ (b >> 13U)) * 0xC2B2AE3DU;
    return c ^ (c >> 16U);
  }
};

struct runs_of_16 {
  constexpr auto operator()(auto index) const { return index >> 4U; }
};

struct own_index {
  constexpr auto operator()(auto index) const { return index; }
};

struct scale_and_shift {
  constexpr auto operator()(auto x) const { return x * 3U + 1U; }
};

struct is_odd {
  constexpr auto operator()(auto x) const { return (x & 1U) != 0U; }
};

struct less_by_function {
  constexpr auto operator()(auto a, auto b) const { return (a ^ 0x55555555U) < (b ^ 0x55555555U); }
};

/// The same order, in a form that no library recognises and hands to its radix sort.
struct masked_less {
  constexpr auto operator()(auto a, auto b) const { return !((a ^ 0x55555555U) >= (b ^ 0x55555555U)); }
};

/// A result's digest is the sum of these 64-bit terms, so it depends on every element and on its place.
struct digest_term {
  constexpr auto operator()(auto value, auto index) const {
    const auto a = (value + (index + 1U) * std::uint64_t{0x9E3779B97F4A7C15}) * std::uint64_t{0xD6E8FEB86659FD93};
    return a ^ (a >> 32U);
  }
};

}  // namespace perf
