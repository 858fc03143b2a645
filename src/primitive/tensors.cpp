#include "primitive/tensors.hpp"

#include <algorithm>

#include "core/call_state.hpp"
#include "primitive/sizes.hpp"
#include "primitive/tensor_planners.hpp"
#include "staging/residence.hpp"

namespace volley::detail {

namespace {

bool has_axis(call& self, const tensor& data, std::size_t axis) {
  if (axis < data.rank()) return true;
  self.fail({errc::invalid_argument, "a view of " + describe_shape(data.extents()) + " has no axis " +
                                         std::to_string(static_cast<std::ptrdiff_t>(axis))});
  return false;
}

tensor converted(const tensor& in, const type& to) { return {converted(in.memory, to), in.axes}; }

}  // namespace

tensor open_tensor(call& self, const sequence& elements) {
  check_input(self, elements);
  if (!elements.size().known()) {
    self.fail({errc::invalid_argument, "the extents must be known on the host: wait for the range's end with get()"});
  }
  return tensor_of(elements);
}

tensor open_shaped(call& self, const sequence& out, number_list extents) {
  const std::size_t size = product_of(extents);
  const bool is_endless = out.size().low() >= endless;
  tensor given = open_tensor(self, is_endless ? out.first(size) : out);
  if (std::ranges::equal(given.extents(), extents)) return given;
  if (given.rank() == 1 && given.size() == size) return tensor::packed(given.elements(), extents);
  self.fail({errc::invalid_argument, "the output has the wrong shape: it is " + describe_shape(given.extents()) +
                                         ", and must be " + describe_shape(extents)});
  return given;
}

void run_tensors(call& self, const tensor& in, const tensor& out, const std::function<void(plan&)>& body,
                 const std::function<void()>& stream) {
  if (out.size() == 0) return;
  const sequence read = in.spanned();
  const sequence written = out.spanned();
  run_resident(self, {&read}, {&written}, body, stream);
}

void tabulate(call& self, const sequence& out, const positional& function) {
  const tensor to = open_tensor(self, out);
  const auto element = [&](const term& index) { return function(to.position_at(index)); };
  map(self, tabulated(out.element(), to.size(), {}, element), out);
}

void transpose(call& self, const sequence& in, const sequence& out) {
  tensor from = open_tensor(self, in);
  std::ranges::reverse(from.axes);
  map(self, from.elements(), open_shaped(self, out, from.extents()).elements());
}

void reduce_axis(call& self, const sequence& in, std::size_t axis, const sequence& out, const term& init,
                 const binary& combine) {
  const tensor from = open_tensor(self, in);
  per_axis<std::size_t> extents = has_axis(self, from, axis) ? from.without(axis).extents() : from.extents();
  if (extents.empty()) extents.push_back(1);
  const tensor to = open_shaped(self, out, extents);
  if (from.size() == 0) return static_cast<void>(map(self, repeated(init, to.size()), to.elements()));
  run_tensors(self, from, to, [&](plan& steps) {
    const sequence results =
        transforming(to.elements(), type_of(init), [&](const term& sum) { return combine(init, sum); });
    plan_reduce_lines(steps, converted(from, type_of(init)), axis, results, combine);
  });
}

void scan_axis(call& self, const sequence& in, std::size_t axis, const sequence& out, const type& accumulator,
               const binary& combine) {
  const tensor from = open_tensor(self, in);
  has_axis(self, from, axis);
  const tensor to = open_shaped(self, out, from.extents());
  run_tensors(self, from, to,
              [&](plan& steps) { plan_scan_lines(steps, converted(from, accumulator), axis, to, combine); });
}

// Sorts all elements, and then, stably, by the line that each came from: two radix sorts where the order allows it.
void sort_axis(call& self, const sequence& data, std::size_t axis, const binary& less) {
  const tensor all = open_tensor(self, data);
  has_axis(self, all, axis);
  run_tensors(self, all, all, [&](plan& steps) {
    const sequence lined = all.with_last(axis).elements();
    const std::size_t length = all.axes[axis].extent;
    const type& number = all.size() / length <= (std::size_t{1} << 32U) ? unsigned_type(4) : index_type();
    const sequence values = steps.scratch(data.element(), all.size());
    const sequence lines = steps.scratch(number, all.size());
    plan_map(steps, lined, values);
    plan_map(steps,
             tabulated(number, all.size(), {}, [&](const term& index) { return divided(index, length, all.size()); }),
             lines);
    plan_sort(steps, values, lines, less);
    plan_sort(steps, lines, values, ordered);
    plan_map(steps, values, lined);
  });
}

}  // namespace volley::detail
