// The nine primitives under other element types and inputs. A peer supplies `Cases<Variant>`, a struct with one static
// function for each primitive.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

#include "harness.hpp"
#include "workload.hpp"

namespace perf {

struct triple {
  std::uint32_t a, b, c;
};

enum class input_kind : std::uint8_t {
  plain,
  odd_offset,
  pending,      ///< Only Volley's side does not know the size.
  one_percent,  ///< The same, and it turns out to be 1% of its bound.
  lazy,
  sorted,
  few_values,
};

template <class T, input_kind Kind = input_kind::plain>
struct variant {
  using type = T;
  static constexpr input_kind kind = Kind;
  static constexpr std::size_t offset = Kind == input_kind::odd_offset ? 1 : 0;

  static constexpr std::size_t used(std::size_t bound) { return Kind == input_kind::one_percent ? bound / 100 : bound; }

  /// Index to key.
  struct pattern {
    constexpr auto operator()(auto index) const {
      if constexpr (Kind == input_kind::sorted) {
        return index * 15U;
      } else if constexpr (Kind == input_kind::few_values) {
        return random_key{}(random_key{}(index) & 15U);
      } else if constexpr (std::is_floating_point_v<T>) {
        return random_key{}(index) >> 8U;
      } else {
        return random_key{}(index);
      }
    }
  };

  /// Floating-point sums are of -1, 0 and 1, so that they are exact in any order and the peers agree.
  struct terms {
    constexpr auto operator()(auto index) const {
      if constexpr (std::is_floating_point_v<T>) {
        return (random_key{}(index) % 3U) * 1.0F - 1.0F;
      } else {
        return pattern{}(index);
      }
    }
  };
};

/// What a lazy input applies. It keeps runs and order.
struct halve {
  constexpr auto operator()(auto x) const { return x >> 1U; }
};

template <template <class> class Cases, class Variant>
void add_cases(std::vector<benchmark_case>& all, const std::string& suffix) {
  using side = Cases<Variant>;
  constexpr input_kind kind = Variant::kind;
  constexpr bool is_number = std::is_arithmetic_v<typename Variant::type>;
  if constexpr (kind != input_kind::sorted && kind != input_kind::few_values) {
    all.push_back({"transform" + suffix, side::transform});
    all.push_back({"reduce" + suffix, side::reduce});
    all.push_back({"inclusive_scan" + suffix, side::inclusive_scan});
    all.push_back({"copy_if" + suffix, side::copy_if});
    all.push_back({"reduce_by_key" + suffix, side::reduce_by_key});
  }
  if constexpr (is_number) all.push_back({"merge" + suffix, side::merge});
  if constexpr (kind != input_kind::lazy) {
    if constexpr (is_number) all.push_back({"sort" + suffix, side::sort});
    if constexpr (is_number) all.push_back({"sort_by_key" + suffix, side::sort_by_key});
    all.push_back({"sort_comparator" + suffix, side::sort_comparator});
  }
}

template <template <class> class Cases>
std::vector<benchmark_case> the_nine() {
  std::vector<benchmark_case> all;
  add_cases<Cases, variant<std::uint32_t>>(all, "");
  return all;
}

template <template <class> class Cases>
std::vector<benchmark_case> cliff_cases() {
  using enum input_kind;
  std::vector<benchmark_case> all;
  add_cases<Cases, variant<std::uint8_t>>(all, ":uint8");
  add_cases<Cases, variant<float>>(all, ":float");
  add_cases<Cases, variant<std::uint64_t>>(all, ":uint64");
  add_cases<Cases, variant<double>>(all, ":double");
  add_cases<Cases, variant<triple>>(all, ":struct");
  add_cases<Cases, variant<std::uint32_t, odd_offset>>(all, ":odd");
  add_cases<Cases, variant<std::uint32_t, pending>>(all, ":pending");
  add_cases<Cases, variant<std::uint32_t, lazy>>(all, ":lazy");
  add_cases<Cases, variant<std::uint32_t, sorted>>(all, ":sorted");
  add_cases<Cases, variant<std::uint32_t, few_values>>(all, ":few");
  for (benchmark_case& each : all) each.log2_sizes = {24, 28};
  const std::size_t full_sized = all.size();
  add_cases<Cases, variant<std::uint32_t, one_percent>>(all, ":1%");
  for (std::size_t index = full_sized; index < all.size(); ++index) all[index].log2_sizes = {24};
  all.push_back({"chain", Cases<variant<std::uint32_t>>::chain, {16, 20, 28}});
  return all;
}

}  // namespace perf
