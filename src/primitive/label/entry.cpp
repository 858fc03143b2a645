#include <algorithm>
#include <string>
#include <volley/detail/primitive/images.hpp>

#include "ir/indices.hpp"
#include "primitive/label/label.hpp"
#include "primitive/tensors.hpp"
#include "staging/run.hpp"

namespace volley::detail {
namespace {

/// Stores the number of regions, and fails the call if `label` cannot hold it.
sequence checked_total(const sequence& cell, const type& label) {
  const std::size_t numbers = positions_held(label);
  if (numbers >= most_labelled_pixels) return cell;
  return transforming(cell, index_type(), [numbers](const term& regions) {
    const term most = index_literal(static_cast<std::int64_t>(numbers - 1));
    const term fault = report_fault(fault::too_many_regions, {regions, most});
    return sequenced(choose(ordered(most, regions), fault, nothing()), regions);
  });
}

}  // namespace

void describe(outline& to, const label_job& job) {
  const auto& [in, out, width, plane, total] = job;
  to.reads(in).writes(out, unsigned_type(4)).number(width).number(plane).writes(total, unsigned_type(4));
}

count label(call& self, const sequence& in, const sequence& out) {
  const tensor from = open_tensor(self, in);
  per_axis<std::size_t> extents = from.extents();
  const tensor to = open_shaped(self, out, extents);
  if (from.rank() > 3)
    self.fail({errc::invalid_argument, "regions have up to 3 axes, and the input is " + describe_shape(extents)});
  if (from.size() > most_labelled_pixels) {
    self.fail({errc::invalid_argument, "the input may have " + std::to_string(most_labelled_pixels) +
                                           " pixels, and is " + describe_shape(extents)});
  }
  if (to.size() == 0) return 0;
  // An axis of one pixel joins nothing.
  extents.erase(std::remove(extents.begin(), extents.end(), 1), extents.end());
  while (extents.size() < 2) extents.insert(extents.begin(), 1);
  const sequence is_set = transformed(from.elements(), bool_type(),
                                      [](const term& pixel) { return is_not(equals(pixel, zero_of(type_of(pixel)))); });
  const sequence cell = self.temporary(index_type(), 1);
  const std::size_t plane = extents.back() * extents[extents.size() - 2];
  run(self, label_job{is_set, to.elements(), extents.back(), plane, checked_total(cell, out.element())}, plan_label);
  return {self.value_of(cell), 0, divide_up(to.size(), 2)};
}

}  // namespace volley::detail
