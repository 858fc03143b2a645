#include <volley/detail/primitive/images.hpp>
#include <volley/detail/primitive/map.hpp>

#include "primitive/lines/lines.hpp"
#include "primitive/tensors.hpp"
#include "staging/run.hpp"

namespace volley::detail {
namespace {

tensor converted(const tensor& in, const type& to) { return {converted(in.memory, to), in.axes}; }

}  // namespace

void describe(outline& to, const line_fold_job& job) {
  const auto& [in, axis, out, combine] = job;
  to.reads(in).number(axis).writes(out, in.memory.element()).function(combine, in.memory.element());
}

void describe(outline& to, const line_scan_job& job) {
  const auto& [in, axis, out, combine] = job;
  to.reads(in).number(axis).writes(out).function(combine, in.memory.element());
}

void describe(outline& to, const line_sort_job& job) {
  const auto& [data, axis, less] = job;
  to.reads(data).writes(data).number(axis).function(less, data.memory.element());
}

void reduce_axis(call& self, const sequence& in, std::size_t axis, const sequence& out, const term& init,
                 const binary& combine) {
  const tensor from = open_tensor(self, in);
  per_axis<std::size_t> extents = has_axis(self, from, axis) ? from.without(axis).extents() : from.extents();
  if (extents.empty()) extents.push_back(1);
  const tensor to = open_shaped(self, out, extents);
  if (from.size() == 0) return static_cast<void>(map(self, repeated(init, to.size()), to.elements()));
  const sequence results =
      transforming(to.elements(), type_of(init), [=](const term& sum) { return combine(init, sum); });
  run(self, line_fold_job{converted(from, type_of(init)), axis, results, combine}, plan_reduce_lines);
}

void scan_axis(call& self, const sequence& in, std::size_t axis, const sequence& out, const type& accumulator,
               const binary& combine) {
  const tensor from = open_tensor(self, in);
  has_axis(self, from, axis);
  const tensor to = open_shaped(self, out, from.extents());
  if (to.size() != 0) run(self, line_scan_job{converted(from, accumulator), axis, to, combine}, plan_scan_lines);
}

void sort_axis(call& self, const sequence& data, std::size_t axis, const binary& less) {
  const tensor all = open_tensor(self, data);
  has_axis(self, all, axis);
  if (all.size() != 0) run(self, line_sort_job{all, axis, less}, plan_sort_lines);
}

}  // namespace volley::detail
