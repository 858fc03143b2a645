#pragma once

#include <algorithm>
#include <numeric>

#include <volley/algorithm/copy_if.hpp>
#include <volley/algorithm/inclusive_scan.hpp>
#include <volley/algorithm/merge.hpp>
#include <volley/algorithm/reduce_by_key.hpp>
#include <volley/algorithm/sort.hpp>
#include <volley/range/views.hpp>

#include "check/trial.hpp"

// The trials that the self-check and volley-tune share.
namespace volley::detail::trials {

inline constexpr auto is_odd = [](auto x) { return (x & 1U) != 0U; };

auto middle_of(auto& range) { return range.begin() + static_cast<std::ptrdiff_t>(range.size() / 2); }

template <std::unsigned_integral T>
trial scan() {
  return make_trial<T>(
      "scan", {"scan", "scan_spans"}, [](auto& in, auto& out) { return volley::inclusive_scan(in, out); },
      [](auto& in, auto& out) { std::inclusive_scan(in.begin(), in.end(), out.begin(), std::plus<T>()); });
}

template <std::unsigned_integral T>
trial select() {
  return make_trial<T>(
      "select", {"select"}, [](auto& in, auto& out) { return volley::copy_if(in, out, is_odd); },
      [](auto& in, auto& out) { std::ranges::copy_if(in, out.begin(), is_odd); });
}

template <std::unsigned_integral T>
trial runs() {
  const auto on_device = [](auto& in, auto& out) {
    const auto key = [](auto x) { return volley::cast<T>((x & 31U) == 0U); };
    return volley::reduce_by_key(views::transform(in, key), in, discard, out);
  };
  const auto on_host = [](auto& in, auto& out) {
    for (std::size_t i = 0, run = 0; i < in.size(); ++i) {
      const bool starts = i == 0 || (in[i] % 32 == 0) != (in[i - 1] % 32 == 0);
      if (starts) out[run++] = 0;
      out[run - 1] += in[i];
    }
  };
  trial made = make_trial<T>("runs", {"reduce_runs"}, on_device, on_host);
  made.element_bytes = 2 * sizeof(T);
  return made;
}

template <std::unsigned_integral T>
trial merge() {
  const auto on_host = [](auto& in, auto& out) {
    std::sort(in.begin(), middle_of(in));
    std::sort(middle_of(in), in.end());
    std::merge(in.begin(), middle_of(in), middle_of(in), in.end(), out.begin());
  };
  return make_trial<T>(
      "merge", {"merge"},
      [](auto& in, auto& out) { return volley::merge(in.begin(), middle_of(in), middle_of(in), in.end(), out); },
      on_host);
}

template <std::unsigned_integral T>
trial radix_sort() {
  return make_trial<T>(
      "radix_sort", {"radix_sweep", "radix_sort"}, [](auto&, auto& out) { return volley::sort(out); },
      [](auto&, auto& out) { std::ranges::sort(out); });
}

}  // namespace volley::detail::trials
