#include "primitive/set_operation/set_operation.hpp"

#include <algorithm>

#include <volley/detail/primitive/set_operation.hpp>

#include "ir/indices.hpp"
#include "primitive/sizes.hpp"
#include "staging/residence.hpp"

namespace volley::detail {

namespace {

std::size_t most_kept(set_kind kind, std::size_t first, std::size_t second) {
  if (kind == set_kind::intersection) return std::min(first, second);
  return kind == set_kind::difference ? first : first + second;
}

void run_walk(call& self, const set_job& job) {
  run_resident(self, {&job.first, &job.second}, {if_given(job.out)},
               [&](plan& steps) { plan_set_operation(steps, job); });
}

}  // namespace

count set_operation(call& self, set_kind kind, const sequence& first, const sequence& second, const sequence& out,
                    const binary& less) {
  check_input(self, first);
  check_input(self, second);
  const std::size_t most = most_kept(kind, first.size().high(), second.size().high());
  open_output kept(self, out, most);
  if (most == 0 && !self.failed()) return 0;
  const sequence total = self.temporary(index_type(), 1);
  run_walk(self, {static_cast<std::uint32_t>(kind), first, converted(second, first.element()), less, most,
                  kept.target(), total});
  return kept.close({self.value_of(total), 0, most});
}

term includes(call& self, const sequence& whole, const sequence& part, const binary& less) {
  check_input(self, whole);
  check_input(self, part);
  constexpr std::uint32_t only_in_second = 4;
  const sequence answer = self.temporary(bool_type(), 1);
  run_walk(self, {only_in_second, whole, converted(part, whole.element()), less, part.size().high(), std::nullopt,
                  transforming(answer, index_type(), is_not)});
  return self.value_of(answer);
}

}  // namespace volley::detail
