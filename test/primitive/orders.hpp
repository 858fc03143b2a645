// What the tests of merges and sorts share.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <vector>

#include "runtime/device_facts.hpp"
#include "support/support.hpp"

namespace volley::test::merges {

using std::uint32_t;
using words = std::vector<uint32_t>;

inline bool on_gpu() { return !detail::facts_of(vl::default_queue().device().native()).is_cpu(); }

inline bool has_gpu_kernels() { return on_gpu() || std::getenv("VOLLEY_KERNELS") != nullptr; }

/// Has many ties, whose order shows in the low bits. No radix sort serves it in this form.
inline constexpr auto by_top_bits = [](auto left, auto right) { return !(left >> 22U >= right >> 22U); };

/// The elements are the numbers from `first` to `last`. Any other is noted. By `rule`, the order is descending,
/// always true, always false, or noise.
inline auto watchful_order(vl::vector<uint32_t>& strays, uint32_t first, uint32_t last, uint32_t rule) {
  const auto noted = strays.view();
  VOLLEY_CLOSURE(bool, order, (uint32_t a, uint32_t b), (noted, first, last, rule), {
    if (min(a, b) < first || max(a, b) > last) noted[0] = 1;
    return rule == 0 ? a > b : rule == 1 ? true : rule == 2 ? false : (a * 2654435761u ^ b * 40503u) >> 13 & 1;
  });
  return order;
}

}  // namespace volley::test::merges
