#include <cmath>
#include <compare>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <limits>

#include <boost/mp11.hpp>

#include "primitive/histogram/histogram.hpp"
#include "primitive/sizes.hpp"
#include "staging/streaming.hpp"

namespace volley::detail {

namespace {

/// Any 64-bit integer or `double`, unrounded: a multiple of 2^32, and a remainder with the same sign. A `long double`
/// would not do, since with MSVC and on Apple silicon it is a `double`.
struct exact {
  template <std::integral T>
  exact(T value)
      : multiple(static_cast<double>(value - value % (std::int64_t{1} << 32U))),
        remainder(static_cast<double>(value % (std::int64_t{1} << 32U))) {}
  exact(double value) : multiple(value - std::fmod(value, 0x1p32)), remainder(std::fmod(value, 0x1p32)) {}

  auto operator<=>(const exact&) const = default;
  [[nodiscard]] bool is_finite() const { return std::isfinite(multiple); }

  double multiple;
  double remainder;
};

/// Has the sign of `upper - lower - gap`, for integers and a `gap` that is a multiple of 2^32.
double excess(const exact& lower, const exact& upper, double gap) {
  return (upper.multiple - lower.multiple - gap) + (upper.remainder - lower.remainder);
}

/// The least and the greatest value that a number may have, as far as the host knows.
std::pair<exact, exact> limits_of(const term& number) {
  using numbers = boost::mp11::mp_list<std::int8_t, std::int16_t, std::int32_t, std::int64_t, std::uint8_t,
                                       std::uint16_t, std::uint32_t, std::uint64_t, half, float, double>;
  std::pair<exact, exact> limits{0, 1};
  boost::mp11::mp_for_each<numbers>([&]<class T>(T value) {
    if (number->of != &type_of<T>()) return;
    limits = {exact(std::numeric_limits<T>::lowest()), exact(std::numeric_limits<T>::max())};
    if (number->kind != op::constant) return;
    std::memcpy(&value, number->data(), sizeof value);
    limits = {exact(value), exact(value)};
  });
  return limits;
}

bool has_integer_bounds(const histogram_job& job) {
  return !job.edges && !sample_type(job).holds_floats() && !type_of(job.lower).holds_floats() &&
         !type_of(job.upper).holds_floats();
}

/// Bounds that only the device knows cannot be refused. If they are bad, nothing is counted.
void check_bounds(call& self, const histogram_job& job) {
  const auto [least_lower, most_lower] = limits_of(job.lower);
  const auto [least_upper, most_upper] = limits_of(job.upper);
  if (!least_lower.is_finite() || !most_upper.is_finite()) {
    self.fail({errc::invalid_argument, "the bounds are not finite"});
  } else if (least_lower > most_upper) {
    self.fail({errc::invalid_argument, "the lower bound is above the upper one"});
  } else if (has_integer_bounds(job) && excess(most_lower, least_upper, 0x1p64) >= 0) {
    self.fail({errc::invalid_argument, "the bounds are 2^64 or more apart"});
  }
}

/// The edges and the counts stay on the device while the samples pass through.
void stream_histogram(call& self, const histogram_job& job) {
  histogram_job own = job;
  if (job.edges) own.edges = on_device(self, *job.edges);
  const bool counts_apart =
      job.counts.origin().on_host || overlaps(job.in, job.counts) || (own.edges && overlaps(*own.edges, job.counts));
  if (counts_apart) own.counts = self.temporary(job.counts.element(), job.counts.size());
  if (counts_apart && job.adds) map(self, job.counts, own.counts);
  for_each_chunk(self, {job.in}, [&](pipeline& pipe, const chunk& part) {
    own.in = part.in;
    own.adds = job.adds || part.first > 0;
    return pipe.pass(own, plan_histogram);
  });
  if (counts_apart) map(self, own.counts, job.counts);
}

}  // namespace

bool is_narrow(const histogram_job& job) {
  if (!has_integer_bounds(job)) return false;
  constexpr double most = 0x1p32;
  const exact lower = limits_of(job.lower).first;
  const exact upper = limits_of(job.upper).second;
  return sample_type(job).size <= sizeof(std::uint32_t) && lower >= -most && upper <= most &&
         excess(lower, upper, most) <= 0 && job.counts.size().high() <= std::numeric_limits<std::uint32_t>::max();
}

void describe(outline& to, const histogram_job& job) {
  const auto& [in, counts, lower, upper, edges, adds] = job;
  to.reads(in).writes(counts).value(lower).value(upper).reads(edges).number(is_narrow(job) ? 1 : 0);
  if (adds) to.reads(counts);
}

count histogram(call& self, const histogram_job& job) {
  histogram_job fitted = job;
  if (job.edges) {
    fitted.counts = fit(self, job.counts, job.edges->size() - 1, fault::output_too_short);
  } else {
    check_bounds(self, job);
  }
  count bins = fitted.counts.size();
  const bool has_no_samples = is_idle(self, job.in);
  if (is_idle(self, fitted.counts)) return 0;
  if (has_no_samples)
    return job.adds ? bins : map(self, repeated(literal(job.counts.element(), 0), bins), fitted.counts);
  run(self, fitted, plan_histogram, stream_histogram);
  return bins;
}

}  // namespace volley::detail
