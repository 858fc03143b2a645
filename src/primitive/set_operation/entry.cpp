
#include <algorithm>

#include <volley/detail/primitive/set_operation.hpp>

#include "ir/indices.hpp"
#include "primitive/set_operation/set_operation.hpp"
#include "primitive/sizes.hpp"
#include "staging/run.hpp"

namespace volley::detail {

namespace {

std::size_t most_kept(set_kind kind, std::size_t first, std::size_t second) {
  if (kind == set_kind::intersection) return std::min(first, second);
  return kind == set_kind::difference ? first : first + second;
}

}  // namespace

void describe(outline& to, const set_job& job) {
  const auto& [keeps, first, second, less, most, out, total] = job;
  to.number(keeps).reads(first).reads(second).function(less, first.element()).number(most);
  to.writes(out, first.element()).writes(total, index_type());
}

count set_operation(call& self, set_kind kind, const sequence& first, const sequence& second, const sequence& out,
                    const binary& less) {
  require_end(self, first);
  require_end(self, second);
  const std::size_t most = most_kept(kind, first.size().high(), second.size().high());
  open_output kept(self, out, most);
  if (most == 0 && !self.failed()) return 0;
  const sequence total = self.temporary(index_type(), 1);
  run(self, set_job{static_cast<std::uint32_t>(kind), first, second, less, most, kept.target(), total},
      plan_set_operation);
  return kept.close({self.value_of(total), 0, most});
}

term includes(call& self, const sequence& whole, const sequence& part, const binary& less) {
  require_end(self, whole);
  require_end(self, part);
  constexpr std::uint32_t only_in_second = 4;
  const sequence answer = self.temporary(bool_type(), 1);
  run(self,
      set_job{only_in_second, whole, part, less, part.size().high(), std::nullopt,
              transforming(answer, index_type(), is_not)},
      plan_set_operation);
  return self.value_of(answer);
}

}  // namespace volley::detail
