#include <algorithm>
#include <array>

#include <volley/detail/ir/statements.hpp>

#include "ir/node.hpp"
#include "ir/tensor.hpp"
#include "runtime/environment.hpp"
#include "runtime/verdict.hpp"

namespace volley::detail {

namespace {

std::string shown(std::size_t number) { return std::to_string(static_cast<std::ptrdiff_t>(number)); }

/// An earlier failure comes first, since it is why the view is empty.
sequence refused(const sequence& view, errc code, const std::string& message) {
  lineage origin{.queue = view.origin().queue, .dependency = view.dependency()};
  if (!failure_of(view)) origin += {.dependency = failed_verdict({code, message})};
  return array_over(view.element(), nullptr, 0, std::move(origin));
}

sequence no_such_axis(const char* name, const sequence& view, std::size_t axis) {
  return refused(
      view, errc::invalid_argument,
      std::string(name) + ": a view of " + describe_shape(tensor_of(view).extents()) + " has no axis " + shown(axis));
}

sequence outside(const std::string& subject, const sequence& view, std::size_t axis) {
  return refused(
      view, errc::out_of_range,
      subject + " outside axis " + shown(axis) + " of a view of " + describe_shape(tensor_of(view).extents()));
}

/// A pending size does not survive being given strides.
sequence finished(const sequence& view, const tensor& layout) {
  if (view.size().known()) return layout.elements();
  return refused(view, errc::invalid_argument,
                 "a view's extents must be known on the host: wait for the range's end with get()");
}

bool checks_indices() { return is_switched_on("VOLLEY_CHECK"); }

/// Entry `which` of up to three that a fault has room for.
term listed(std::span<const term> numbers, std::size_t which) {
  return which < numbers.size() ? numbers[which] : literal(index_type(), 0);
}

per_axis<term> extent_terms(const tensor_reader& reader, std::size_t rank) {
  per_axis<term> extents;
  for (std::size_t which = 0; which < rank; ++which) extents.push_back(reader.extent(which));
  return extents;
}

term axis_fault(std::span<const term> extents, std::size_t axis, const term& index) {
  return report_fault(fault::outside_axis, {index_setting(extents.size()), index_setting(axis), index, extents[axis],
                                            listed(extents, 0), listed(extents, 1), listed(extents, 2)});
}

term index_fault(std::span<const term> extents, std::span<const term> indices) {
  if (extents.size() <= 3) {
    return report_fault(fault::outside_view,
                        {literal(index_type(), static_cast<std::int64_t>(extents.size())), indices[0],
                         listed(indices, 1), listed(indices, 2), extents[0], listed(extents, 1), listed(extents, 2)});
  }
  term report = nothing();
  for (std::size_t axis = extents.size(); axis-- > 0;)
    report = choose(ordered(indices[axis], extents[axis]), report, axis_fault(extents, axis, indices[axis]));
  return report;
}

}  // namespace

sequence shaped(const sequence& elements, number_list extents) {
  const std::size_t available = elements.size().high();
  if (extents.empty())
    return elements.size().known() ? tensor::packed(elements, std::array{available}).elements() : elements;
  const std::size_t size = product_of(extents);
  const bool is_negative = std::ranges::max(extents) >= unbounded;
  const bool must_cover = extents.size() > 1 && elements.origin().on_host;
  if (is_negative || size > available || (must_cover && size != available)) {
    return refused(elements, extents.size() == 1 ? errc::out_of_range : errc::invalid_argument,
                   "make_view: a view of " + describe_shape(extents) + " does not match a range of " +
                       shown(available) + " elements");
  }
  const tensor layout = tensor::packed(elements.first(size), extents);
  return size <= elements.size().low() ? layout.elements() : finished(elements, layout);
}

sequence sliced(const sequence& view, std::size_t axis, std::size_t index) {
  const tensor layout = tensor_of(view);
  if (axis >= layout.rank()) return no_such_axis("slice", view, axis);
  if (index >= layout.axes[axis].extent) return outside("slice: index " + shown(index) + " is", view, axis);
  return layout.part(axis, index, 1).without(axis).elements();
}

sequence sliced(const sequence& view, std::size_t axis, const term& index, bool always_checked) {
  const tensor layout = tensor_of(view);
  if (axis >= layout.rank()) return no_such_axis("slice", view, axis);
  const auto [extent, stride] = layout.axes[axis];
  if (extent == 0) return outside("slice: any index is", view, axis);
  term at = convert(index_type(), kept_as_it_is(index));
  if (always_checked || checks_indices()) {
    const per_axis<term> extents = extent_terms(reader_of(view), layout.rank());
    at = choose(ordered(at, extents[axis]), at, sequenced(axis_fault(extents, axis, at), literal(index_type(), 0)));
  }
  // The bounds must differ even for an extent of 1, or the count would be a known one and lose its check.
  const count first(operate(index_type(), "*", at, index_setting(stride)), 0,
                    std::max<std::size_t>((extent - 1) * stride, 1));
  tensor rest = layout.without(axis);
  rest.memory = layout.memory.slice(first.depending_on(index->dependency), rest.span());
  return rest.elements();
}

sequence narrowed(const sequence& view, std::size_t axis, std::size_t first, std::size_t extent) {
  const tensor layout = tensor_of(view);
  if (axis >= layout.rank()) return no_such_axis("sub", view, axis);
  if (first > layout.axes[axis].extent || extent > layout.axes[axis].extent - first)
    return outside("sub: " + shown(extent) + " positions from " + shown(first) + " reach", view, axis);
  return finished(view, layout.part(axis, first, extent));
}

sequence permuted(const sequence& view, number_list order) {
  const tensor layout = tensor_of(view);
  if (const error failure = check_permutation(order, layout.rank()))
    return refused(view, errc::invalid_argument, "permute: " + failure.message());
  tensor reordered{layout.memory, {}};
  for (const std::size_t axis : order) reordered.axes.push_back(layout.axes[axis]);
  return finished(view, reordered);
}

sequence transposed(const sequence& view) {
  tensor layout = tensor_of(view);
  std::ranges::reverse(layout.axes);
  return finished(view, layout);
}

sequence broadcast(const sequence& view, std::size_t axis, std::size_t extent) {
  tensor layout = tensor_of(view);
  if (axis > layout.rank()) return no_such_axis("broadcast", view, axis);
  layout.axes.insert(layout.axes.begin() + static_cast<std::ptrdiff_t>(axis), {extent, 0});
  if (std::max(extent, layout.size()) < endless) return finished(view, layout);
  return refused(view, errc::invalid_argument,
                 "broadcast: a view of " + describe_shape(layout.extents()) + " is not possible");
}

std::size_t extent_of(const sequence& view, std::size_t axis) {
  const tensor layout = tensor_of(view);
  return axis < layout.rank() ? layout.axes[axis].extent : 0;
}

std::size_t stride_of(const sequence& view, std::size_t axis) {
  const tensor layout = tensor_of(view);
  return axis < layout.rank() ? layout.axes[axis].stride : 0;
}

error failure_of(const sequence& view) {
  const verdict_ptr dependency = view.dependency();
  return dependency ? dependency->failure() : error();
}

term load_at(const sequence& view, std::span<const term> indices) {
  if (error failure = failure_of(view)) return failed_term(view.element(), view.dependency());
  if (rank_of(view) != indices.size())
    return failed_term(view.element(),
                       error(errc::invalid_argument, "a function indexes an image that was moved from"));
  const tensor_reader reader = reader_of(view);
  per_axis<term> position;
  for (const term& index : indices) position.push_back(convert(index_type(), index));
  term value = depending_on(reader.at(position), view.dependency());
  if (!checks_indices()) return value;

  const per_axis<term> extents =
      view.size().known() ? extent_terms(reader, indices.size()) : per_axis<term>{view.size().as_term()};
  term inside = literal(bool_type(), 1);
  for (std::size_t axis = 0; axis < position.size(); ++axis)
    inside = operate(bool_type(), "&", inside, ordered(position[axis], extents[axis]));
  return choose(inside, value, sequenced(index_fault(extents, position), zero_of(view.element())));
}

void match_shapes(call& self, const sequence& in, const sequence& other) {
  if (rank_of(in) == 1 || rank_of(in) != rank_of(other)) return;
  const per_axis<std::size_t> wanted = tensor_of(in).extents();
  const per_axis<std::size_t> given = tensor_of(other).extents();
  if (given == wanted) return;
  self.fail({errc::invalid_argument,
             "the shapes differ: the input is " + describe_shape(wanted) + ", the other " + describe_shape(given)});
}

}  // namespace volley::detail
