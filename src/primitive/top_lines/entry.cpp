#include <algorithm>
#include <string>

#include <volley/detail/primitive/sizes.hpp>
#include <volley/image/top_k_axis.hpp>

#include "ir/indices.hpp"
#include "primitive/tensors.hpp"
#include "primitive/top_lines/top_lines.hpp"
#include "staging/run.hpp"

namespace volley::detail {

namespace {

/// How many elements of each line an output has room for. A flat one is shared out among the lines.
std::size_t room_along(const tensor& out, const tensor& in, std::size_t axis) {
  if (out.rank() == in.rank()) return out.axes[axis].extent;
  return out.size() / std::max<std::size_t>(in.without(axis).size(), 1);
}

/// Stands for a range of pending size by one as long as that may be, whose further elements come last in order.
void pad_input(top_lines_job& job, const sequence& in) {
  const type& flagged = pair_type(in.element(), bool_type());
  const auto entry_at = [in](const window& /*all*/, const term& index) {
    const term is_there = ordered(index, in.size().as_term());
    return pair_of(choose(is_there, in.scattered().load(index), zero_of(in.element())), is_there);
  };
  job.in.memory = lazy(flagged, in.size().high(), in.origin(), entry_at, nullptr);
  job.out = transforming(job.out, flagged, [](const term& entry) { return member(entry, 0); });
  job.before = [before = job.before](const term& left, const term& right) {
    const term are_there = operate(bool_type(), "&", member(left, 1), member(right, 1));
    return choose(are_there, before(member(left, 0), member(right, 0)), member(left, 1));
  };
}

}  // namespace

void describe(outline& to, const top_lines_job& job) {
  const auto& [in, axis, k, out, positions, before] = job;
  const type& element = in.memory.element();
  to.reads(in).number(axis).number(k).writes(out, element).writes(positions, index_type()).function(before, element);
}

void top_k_axis(call& self, const sequence& in, std::size_t axis, const sequence& out, const sequence& positions,
                const binary& before) {
  require_end(self, in);
  const tensor from = tensor_of(in);
  if (!has_axis(self, from, axis)) axis = 0;
  const std::size_t k = room_along(open_tensor(self, out.size().low() < endless ? out : positions), from, axis);
  const std::size_t length = from.axes[axis].extent;
  per_axis<std::size_t> extents = from.extents();
  extents[axis] = k;
  const tensor values = open_shaped(self, out, extents);
  const tensor places = open_shaped(self, positions, extents);
  if (k > length) {
    self.fail({errc::out_of_range, "the output takes " + std::to_string(k) + " elements of each line, and a line has " +
                                       std::to_string(length)});
  }
  if (positions.element().is_scalar() && length > positions_held(positions.element()))
    self.fail({errc::out_of_range, "the position type is too narrow for lines of " + std::to_string(length)});
  if (self.failed()) return run(self, top_lines_job{from, axis, k, out, positions, before}, plan_top_lines);
  if (values.size() == 0) return;

  top_lines_job job{from, axis, k, values.with_last(axis).elements(), places.with_last(axis).elements(), before};
  if (!in.size().known()) {
    fit(self, in, k, fault::input_too_short);
    pad_input(job, in);
  }
  run(self, job, plan_top_lines);
}

}  // namespace volley::detail
