#include "primitive/sizes.hpp"
#include "primitive/sort/sort.hpp"
#include "staging/run.hpp"

namespace volley::detail {

void describe(outline& to, const sort_job& job) {
  const auto& [keys, values, less, is_frugal] = job;
  to.updates(keys).function(less, keys.element()).number(is_frugal ? 1 : 0);
  if (values) to.updates(*values);
}

void sort(call& self, const sequence& keys, const std::optional<sequence>& values, const binary& less) {
  const std::optional<sequence> carried =
      values ? std::optional(fit(self, *values, keys.size(), fault::input_too_short)) : std::nullopt;
  const sequence sorted = carried ? as_long_as(self, keys, *carried) : keys;
  if (is_idle(self, sorted)) return;
  if (carried && overlaps(*carried, sorted)) self.fail({errc::invalid_argument, "the keys and the values overlap"});
  run(self, sort_job{sorted, carried, less}, plan_sort, stream_sort);
}

}  // namespace volley::detail
