#include "ir/tensor.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <mutex>
#include <optional>
#include <string_view>

#include <volley/detail/ir/statements.hpp>

#include "ir/indices.hpp"
#include "ir/node.hpp"
#include "ir/rewrite.hpp"

namespace volley::detail {

namespace {

constexpr std::size_t narrow_bound = std::size_t{1} << 31U;
/// Shorter rows are not worth a loop of their own.
constexpr std::size_t shortest_followed_row = 256;
/// A built-in that gives an offset in a view, and carries how many elements are left of its row.
constexpr const char* row_offset = "vl_row_offset";

bool repeats_elements(const tensor& layout) { return std::ranges::count(layout.axes, 0U, &dimension::stride) != 0; }

/// The same order of elements with as few axes as can be.
per_axis<dimension> merged_axes(const tensor& layout) {
  per_axis<dimension> merged;
  for (const dimension& each : layout.axes) {
    if (each.extent == 1) continue;
    if (!merged.empty() && merged.back().stride == each.extent * each.stride) {
      merged.back() = {merged.back().extent * each.extent, each.stride};
    } else {
      merged.push_back(each);
    }
  }
  return merged;
}

/// A contiguous view counts positions as its memory does, so that it stays a plain array.
class view_backing final : public backing {
 public:
  explicit view_backing(tensor layout)
      : backing(layout.memory.element(), layout.memory.origin()),
        layout_(std::move(layout)),
        contiguous_(layout_.is_contiguous()),
        whole_{contiguous_ ? layout_.memory.offset() : 0, layout_.size()} {
    is_view_ = true;
    if (contiguous_) array_ = layout_.memory.array();
  }

  [[nodiscard]] const tensor& layout() const { return layout_; }
  [[nodiscard]] const window& whole() const { return whole_; }
  [[nodiscard]] bool is_whole(const window& part) const {
    return part.size.known() && part.size.low() == whole_.size.low() && part.offset.same_as(whole_.offset);
  }
  [[nodiscard]] const tensor_reader& reader() const {
    std::call_once(read_, [this] { reader_.emplace(layout_, index_type()); });
    return *reader_;  // NOLINT(bugprone-unchecked-optional-access)
  }

  [[nodiscard]] count extent() const override { return whole_.offset + whole_.size; }

  [[nodiscard]] term load(const window& part, const term& index) const override {
    return contiguous_ ? layout_.memory.from()->load(part, index) : reach(part).load(offset_at(part, index));
  }

  [[nodiscard]] term store(const window& part, const term& index, const term& value) const override {
    return contiguous_ ? layout_.memory.from()->store(part, index, value)
                       : reach(part).store(offset_at(part, index), value);
  }

 private:
  [[nodiscard]] sequence reach(const window& part) const {
    return is_whole(part) && part.touched != coverage::scattered ? layout_.spanned() : layout_.spanned().scattered();
  }

  [[nodiscard]] term offset_at(const window& part, const term& index) const {
    const term place = index_plus(part.offset.as_term(), index);
    term offset = layout_.offset_at(place);
    const per_axis<dimension> merged = merged_axes(layout_);
    const dimension row = merged.empty() ? dimension{} : merged.back();
    if (index->kind != op::position || row.stride != 1 || row.extent < shortest_followed_row) return offset;
    const term rows_begun = index_after(divided(place, row.extent, layout_.size()));
    const term row_end = operate(index_type(), "*", rows_begun, index_setting(row.extent));
    return builtin(index_type(), row_offset, {offset, index_minus(row_end, place)});
  }

  tensor layout_;
  bool contiguous_;
  window whole_;
  mutable std::once_flag read_;
  mutable std::optional<tensor_reader> reader_;
};

const view_backing* whole_view(const sequence& elements) {
  const backing& from = *elements.from();
  const auto* view = from.is_view() ? static_cast<const view_backing*>(&from) : nullptr;
  return view != nullptr && view->is_whole(elements.part()) ? view : nullptr;
}

/// Shows the negative numbers that users may have passed as such.
std::string joined(number_list numbers, const char* separator) {
  std::string text;
  for (const std::size_t number : numbers)
    text += (text.empty() ? "" : separator) + std::to_string(static_cast<std::ptrdiff_t>(number));
  return text;
}

/// A reader is kept, so its load must owe nothing to the function that happens to be traced.
term load_apart(const tensor& from, const term& offset) {
  function_trace own;
  return own.finish(from.memory.within({0, from.span(), coverage::scattered}).load(offset));
}

}  // namespace

tensor tensor::packed(const sequence& memory, number_list extents) {
  tensor made{memory, per_axis<dimension>(extents.size())};
  std::size_t stride = 1;
  for (std::size_t which = extents.size(); which-- > 0;) {
    made.axes[which] = {extents[which], stride};
    stride *= std::max<std::size_t>(extents[which], 1);
  }
  return made;
}

per_axis<std::size_t> tensor::extents() const {
  per_axis<std::size_t> all;
  for (const dimension& each : axes) all.push_back(each.extent);
  return all;
}

std::size_t tensor::size() const { return product_of(extents()); }

std::size_t tensor::span() const {
  std::size_t last = 0;
  for (const dimension& each : axes) last += (each.extent - 1) * each.stride;
  return size() == 0 ? 0 : last + 1;
}

bool tensor::is_contiguous() const {
  if (size() == 0) return true;
  const per_axis<dimension> merged = merged_axes(*this);
  return !repeats_elements(*this) && (merged.empty() || (merged.size() == 1 && merged[0].stride == 1));
}

bool tensor::is_small() const { return std::max(size(), span()) < narrow_bound / 4; }

std::size_t tensor::fastest_axis() const {
  const auto distance = [](const dimension& each) {
    return each.extent > 1 && each.stride != 0 ? each.stride : unbounded;
  };
  const auto found = std::ranges::min_element(axes.rbegin(), axes.rend(), {}, distance);
  return static_cast<std::size_t>(axes.rend() - found) - 1;
}

tensor tensor::without(std::size_t which) const {
  tensor rest = *this;
  rest.axes.erase(rest.axes.begin() + static_cast<std::ptrdiff_t>(which));
  return rest;
}

tensor tensor::part(std::size_t which, std::size_t first, std::size_t extent) const {
  tensor cut = *this;
  cut.axes[which].extent = extent;
  cut.memory = memory.slice(cut.size() == 0 ? 0 : first * axes[which].stride, cut.span());
  return cut;
}

tensor tensor::with_last(std::size_t which) const {
  tensor moved = without(which);
  moved.axes.push_back(axes[which]);
  return moved;
}

sequence tensor::elements() const {
  auto view = std::make_shared<const view_backing>(*this);
  window whole = view->whole();
  whole.touched = memory.part().touched;
  return {std::move(view), std::move(whole)};
}

sequence tensor::spanned() const {
  sequence all = memory.within({0, span(), is_contiguous() ? coverage::dense : coverage::strided});
  if (!repeats_elements(*this)) return all;
  return lazy(
      all.element(), all.size(), all.origin(),
      [all](const window& part, const term& index) { return all.load(part, index); },
      [](const window&, const term&, const term&) {
        return failed_term(void_type(), error(errc::invalid_argument, "a view with a zero stride cannot be written"));
      });
}

term tensor::offset_at(const term& index) const {
  const per_axis<dimension> merged = merged_axes(*this);
  const type& word = is_small() ? unsigned_type(4) : index_type();
  // Each wrap of an axis adds the gap between its end and the next start, which may be negative modulo the word.
  term offset = operate(word, "*", convert(word, index), stride_term(word, merged.empty() ? 1 : merged.back().stride));
  term wraps = index;
  for (std::size_t which = merged.size(); which-- > 1;) {
    wraps = divided(wraps, merged[which].extent, size());
    const std::size_t gap = merged[which - 1].stride - merged[which].extent * merged[which].stride;
    offset = operate(word, "+", offset, operate(word, "*", convert(word, wraps), setting(word, gap)));
  }
  return convert(index_type(), offset);
}

per_axis<term> tensor::position_at(const term& index) const {
  const type& word = size() <= narrow_bound ? unsigned_type(4) : index_type();
  per_axis<term> position(rank());
  term rest = index;
  for (std::size_t which = rank() - 1; which > 0; --which) {
    const term wraps = divided(rest, axes[which].extent, size());
    const term passed = operate(word, "*", convert(word, wraps), setting(word, axes[which].extent));
    position[which] = convert(index_type(), operate(word, "-", convert(word, rest), passed));
    rest = wraps;
  }
  position[0] = rest;
  return position;
}

bool is_row_offset(const node& at) { return at.kind == op::builtin && std::string_view(at.text) == row_offset; }

term along_rows(const term& body, const term& position, std::vector<row_access>& found) {
  return rewriter([&](const node& at, std::span<const term> operands) -> term {
    if (at.kind != op::element || !operands[0]->operands.empty() || !is_row_offset(*operands[1])) return nullptr;
    found.push_back({operands[0], index_minus(operands[1]->operands[0], position), operands[1]->operands[1]});
    return make_node(op::element, *at.of, operands[0], position);
  })(body);
}

tensor tensor_of(const sequence& elements) {
  const view_backing* view = whole_view(elements);
  return view != nullptr ? view->layout() : tensor{elements, {{elements.size().high(), 1}}};
}

std::size_t rank_of(const sequence& elements) {
  const view_backing* view = whole_view(elements);
  return view != nullptr ? view->layout().rank() : 1;
}

bool is_strided(const sequence& elements) {
  const view_backing* view = whole_view(elements);
  return view != nullptr && !view->layout().is_contiguous();
}

std::string describe_shape(number_list extents) {
  const std::string text = joined(extents, " x ");
  if (extents.size() == 2) return text + " (height x width)";
  return text + (extents.size() == 3 ? " (depth x height x width)" : " elements");
}

error check_permutation(number_list order, std::size_t rank) {
  const auto is_once = [&](std::size_t axis) { return axis < rank && std::ranges::count(order, axis) == 1; };
  if (order.size() == rank && std::ranges::all_of(order, is_once)) return {};
  return {errc::invalid_argument,
          "{" + joined(order, ", ") + "} is not a permutation of the axes 0 to " + std::to_string(rank - 1)};
}

std::size_t product_of(number_list extents) {
  std::size_t product = 1;
  for (const std::size_t extent : extents)
    product = extent != 0 && product > unbounded / extent ? unbounded : product * extent;
  return product;
}

term stride_term(const type& of, std::size_t stride) { return stride == 1 ? literal(of, 1) : setting(of, stride); }

// Granlund and Montgomery's multiplier of 33 bits, whose top bit is the addition.
term divided(const term& value, std::size_t divisor, std::size_t bound) {
  divisor = std::max<std::size_t>(divisor, 1);
  if (std::max(bound, divisor) > narrow_bound) return operate(index_type(), "/", value, index_setting(divisor));
  const type& word = unsigned_type(4);
  const auto shift = static_cast<unsigned>(std::bit_width(divisor - 1));
  const std::size_t multiplier = (((std::size_t{1} << shift) - divisor) << 32U) / divisor + 1;
  const term narrow = convert(word, value);
  const term product =
      operate(index_type(), "*", convert(index_type(), narrow), convert(index_type(), setting(word, multiplier)));
  const term high = convert(word, operate(index_type(), ">>", product, literal(index_type(), 32)));
  return convert(index_type(), operate(word, ">>", operate(word, "+", high, narrow), setting(word, shift)));
}

tensor_reader::tensor_reader(const tensor& from, const type& coordinate)
    : offset_(parameter(index_type())), load_(load_apart(from, offset_)) {
  for (const dimension& each : from.axes) {
    extents_.push_back(setting(coordinate, each.extent));
    strides_.push_back(&each == &from.axes.back() ? stride_term(coordinate, each.stride)
                                                  : setting(coordinate, each.stride));
  }
}

term tensor_reader::at(std::span<const term> position) const {
  const type& coordinate = type_of(position[0]);
  term offset = literal(coordinate, 0);
  for (std::size_t which = 0; which < position.size(); ++which) {
    const term step = operate(coordinate, "*", position[which], convert(coordinate, strides_[which]));
    offset = operate(coordinate, "+", offset, step);
  }
  if (load_->kind != op::element || load_->operands[1] != offset_)
    return rewriter().replace(offset_, convert(index_type(), offset))(load_);
  return copy_node(*load_, std::array{load_->operands[0], convert(index_type(), offset)});
}

tensor_reader reader_of(const sequence& view) {
  const view_backing* whole = whole_view(view);
  return whole != nullptr ? whole->reader() : tensor_reader(tensor_of(view), index_type());
}

}  // namespace volley::detail
