#include "ir/frozen.hpp"

#include "ir/indices.hpp"
#include "ir/rewrite.hpp"
#include "ir/tensor.hpp"

namespace volley::detail {
namespace {

/// The pointer of an array that is read at the position, for a part of the range that starts at a known offset.
term narrowed_pointer(const node& whole, const window& part) {
  new_node made(new node(whole));
  const std::size_t bytes = whole.of->size;
  made->number += part.offset.low();
  made->reach.begin = std::min(whole.reach.begin + part.offset.low() * bytes, whole.reach.end);
  if (!whole.cell && whole.operands.empty())
    made->reach.end = std::min(whole.reach.end, made->reach.begin + (count(part.size.high()) * bytes).high());
  made->touched = std::max(whole.touched, part.touched);
  made->whole = whole.whole && part.touched == coverage::dense && part.size.known();
  return made;
}

class frozen_backing final : public backing {
 public:
  frozen_backing(const type& element, count size, lineage origin, traced_range traced)
      : backing(element, std::move(origin)), size_(std::move(size)), traced_(std::move(traced)) {}

  [[nodiscard]] count extent() const override { return size_; }

  [[nodiscard]] term load(const window& part, const term& index) const override {
    return traced_.load
               ? moved_to(part, index)(traced_.load)
               : failed_term(element(), error(errc::invalid_argument, "a range that can only be written is read"));
  }

  [[nodiscard]] term store(const window& part, const term& index, const term& value) const override {
    return traced_.store ? moved_to(part, index).replace(traced_.value, value)(traced_.store)
                         : backing::store(part, index, value);
  }

 private:
  [[nodiscard]] rewriter moved_to(const window& part, const term& index) const {
    const bool is_at_start = part.offset.same_as(0);
    const bool is_whole = is_at_start && part.touched == coverage::dense && part.size.high() >= size_.high();
    const term position = is_at_start ? index : index_plus(part.offset.as_term(), index);
    // Its arrays stay plain ones, so that a part is as fast as the whole, and known to overlap no other.
    const auto keep_streams = [this, part, index, is_whole](const node& original,
                                                            std::span<const term> operands) -> term {
      if (index->kind != op::position && is_row_offset(original)) return operands[0];
      if (is_whole || !part.offset.known() || original.kind != op::element || original.operands[1] != traced_.position)
        return nullptr;
      auto made = pointee_at(narrowed_pointer(*operands[0], part), index);
      made->dependency = original.dependency;
      return made;
    };
    rewriter moved(keep_streams);
    return moved.replace(traced_.position, position);
  }

  count size_;
  traced_range traced_;
};

}  // namespace

sequence range_of(const type& element, const count& size, lineage origin, traced_range traced) {
  return sequence(std::make_shared<frozen_backing>(element, size, std::move(origin), std::move(traced)));
}

unary function_of(term argument, term body) {
  return [argument = std::move(argument), body = std::move(body)](const term& given) {
    return rewriter().replace(argument, given)(body);
  };
}

binary function_of(term left, term right, term body) {
  return [left = std::move(left), right = std::move(right), body = std::move(body)](
             const term& one, const term& other) { return rewriter().replace(left, one).replace(right, other)(body); };
}

sequence frozen(const sequence& elements) {
  if (tensor layout = tensor_of(elements); layout.memory.from() != elements.from()) {
    layout.memory = frozen(layout.memory);
    return layout.elements();
  }
  // A vector's own backing follows its size.
  if (const array_backing* array = elements.array())
    return {array_over(array->element(), array->memory(), array->size(), array->origin()).from(), elements.part()};
  const term position = make_node(op::position, index_type());
  const term value = parameter(elements.element());
  const sequence whole = range_of(elements.element(), elements.size(), elements.origin(),
                                  {position, elements.load(position), value, elements.store(position, value)});
  return whole.within({0, whole.size(), elements.part().touched});
}

unary frozen(const unary& function, const type& argument) {
  const term only = parameter(argument);
  return function_of(only, function(only));
}

binary frozen(const binary& function, const type& first, const type& second) {
  const term left = parameter(first);
  const term right = parameter(second);
  return function_of(left, right, function(left, right));
}

}  // namespace volley::detail
