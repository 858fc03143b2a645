#include "primitive/histogram/histogram.hpp"

#include <cmath>

#include "primitive/sizes.hpp"
#include "primitive/streamed.hpp"
#include "staging/residence.hpp"

namespace volley::detail {

namespace {

/// Bounds that only the device knows cannot be refused. If they are bad, nothing is counted.
void check_bounds(call& self, const histogram_job& job) {
  const auto [least_lower, most_lower] = limits_of(job.lower);
  const auto [least_upper, most_upper] = limits_of(job.upper);
  const bool integers =
      !job.in.element().holds_floats() && !type_of(job.lower).holds_floats() && !type_of(job.upper).holds_floats();
  if (!std::isfinite(least_lower) || !std::isfinite(most_upper)) {
    self.fail({errc::invalid_argument, "the bounds are not finite"});
  } else if (least_lower > most_upper) {
    self.fail({errc::invalid_argument, "the lower bound is above the upper one"});
  } else if (integers && least_upper - most_lower >= 0x1p64L) {
    self.fail({errc::invalid_argument, "the bounds are 2^64 or more apart"});
  }
}

/// The edges and the counts stay on the device while the samples pass through.
void stream_histogram(call& self, const histogram_job& job) {
  histogram_job own = job;
  if (job.edges) own.edges = on_device(self, *job.edges);
  const bool counts_apart =
      job.counts.origin().on_host || spoils(job.counts, job.in) || (own.edges && spoils(job.counts, *own.edges));
  if (counts_apart) own.counts = self.temporary(job.counts.element(), job.counts.size());
  if (counts_apart && job.adds) map(self, job.counts, own.counts);
  for_each_chunk(self, {job.in}, [&](pipeline& pipe, const chunk& part) {
    own.in = part.in;
    own.adds = job.adds || part.first > 0;
    return pipe.pass({&own.in}, {}, [&](plan& steps) { plan_histogram(steps, own); });
  });
  if (counts_apart) map(self, own.counts, job.counts);
}

}  // namespace

count histogram(call& self, const histogram_job& job) {
  histogram_job fitted = job;
  if (job.edges) {
    self.depend_on(job.edges->dependency());
    fitted.counts = fit(self, job.counts, job.edges->size() - 1, fault::output_too_short);
  } else {
    check_bounds(self, job);
  }
  count bins = fitted.counts.size();
  const bool has_no_samples = is_idle(self, job.in);
  if (is_idle(self, fitted.counts)) return 0;
  if (has_no_samples)
    return job.adds ? bins : map(self, repeated(literal(job.counts.element(), 0), bins), fitted.counts);
  run_resident(
      self, {&fitted.in, if_given(fitted.edges), job.adds ? &fitted.counts : nullptr}, {&fitted.counts},
      [&](plan& steps) { plan_histogram(steps, fitted); }, [&] { stream_histogram(self, fitted); });
  return bins;
}

}  // namespace volley::detail
