#pragma once

#include <optional>
#include <type_traits>

#include <volley/detail/typed/compose.hpp>

namespace volley {

namespace detail {

struct histogram_job {
  sequence in;      ///< Numbers, or pairs of a number and whether it counts.
  sequence counts;  ///< With even bins, one element for each.
  term lower = {};  ///< Even bins divide `[lower, upper)`.
  term upper = {};
  std::optional<sequence> edges = {};  ///< In place of the bounds: ascending, and one more than there are bins.
  bool adds = false;                   ///< Whether to add to what `counts` holds.
};

/// Gives the number of bins.
count histogram(call& self, const histogram_job& job);

inline sequence samples_of(const sequence& in) { return in; }
inline sequence samples_of(const sieve& in) { return in.flagged; }

template <class... Numbers, class In, class Counts>
auto count_samples(call& self, const In& /*in*/, const Counts& counts, const histogram_job& job) {
  static_assert(!std::is_same_v<value_t<Counts>, half>, "a vl::half cannot count past 2,048: count in integers");
  static_assert(
      arithmetic_or_half<value_t<In>> && (std::is_arithmetic_v<value_t<Counts>> && ... && arithmetic_or_half<Numbers>),
      "samples, bounds, edges and counts must be numbers: pick a member with vl::views::transform");
  return counts.at(histogram(self, job));
}

}  // namespace detail

/// `histogram(in, counts, lower, upper)`: counts the samples in as many even bins over `[lower, upper)` as `counts` has
/// elements, exactly if samples and bounds are integers. `histogram(in, edges, counts)`: bin `i` is
/// `[edges[i], edges[i + 1])`, and the edges ascend. Other samples, NaNs too, are ignored. Gives the end of the counts.
/// Waits: no. Scratch: on a CPU, the bins for each core; 8 bytes a bin unless the counts are 32- or 64-bit integers.
inline constexpr auto histogram =
    detail::algorithm<"pass, in, to">("histogram", [](auto& call, auto& in, auto& edges, auto& counts) {
      return detail::count_samples<detail::value_t<decltype(edges)>>(
          call, in, counts, {.in = detail::samples_of(in), .counts = counts, .edges = edges});
    }).also<"pass, inout, value, value">([](auto& call, auto& in, auto& counts, auto& lower, auto& upper) {
      return detail::count_samples<detail::value_of_t<decltype(lower)>, detail::value_of_t<decltype(upper)>>(
          call, in, counts, {detail::samples_of(in), counts, detail::value_term(lower), detail::value_term(upper)});
    });

}  // namespace volley
