#include <volley/detail/primitive/expand.hpp>

#include "ir/access.hpp"
#include "ir/indices.hpp"
#include "primitive/join/join.hpp"
#include "primitive/sizes.hpp"
#include "staging/run.hpp"

namespace volley::detail {

void describe(outline& to, const join_job& job) {
  const auto& [left, right, out] = job;
  describe(to.reads(left).reads(right), out);
}

count join(call& self, const sequence& left, const sequence& right, const sequence& left_rows,
           const sequence& right_rows) {
  const bool has_no_left = is_idle(self, left);
  if ((is_idle(self, right) || has_no_left) && !self.failed()) return 0;
  if (left.size().high() > positions_held(left_rows.element()) ||
      right.size().high() > positions_held(right_rows.element()))
    self.fail({errc::out_of_range, "the index type is too narrow for the input"});
  const auto join_into = [&](const counted_output& to) {
    if (to.elements && overlaps(left_rows.first(to.elements->size()), right_rows.first(to.elements->size())))
      self.fail({errc::invalid_argument, "the two outputs overlap"});
    run(self, join_job{left, right, to}, plan_join);
  };
  return produce(self, paired(left_rows, right_rows), (count(left.size().high()) * right.size().high()).high(),
                 join_into);
}

}  // namespace volley::detail
