#include <algorithm>
#include <bit>

#include "ir/node.hpp"
#include "memory/storage.hpp"
#include "runtime/verdict.hpp"

namespace volley::detail {

lineage& lineage::operator+=(const lineage& other) {
  if (!queue) queue = other.queue;
  if (other.dependency) dependency = both(dependency, other.dependency);
  on_host = on_host || other.on_host;
  must_wait = must_wait || other.must_wait;
  layers += other.layers;
  return *this;
}

term backing::store(const window& /*part*/, const term& /*index*/, const term& /*value*/) const {
  return failed_term(void_type(), error(errc::invalid_argument, "a range that can only be read is written"));
}

std::span<const sequence> backing::zipped_parts() const { return {}; }

array_backing::array_backing(const type& element, storage_ptr memory, std::size_t size, lineage origin)
    : backing(element, std::move(origin)), memory_(std::move(memory)), size_(size) {
  array_ = this;
}

std::pair<std::size_t, std::size_t> array_backing::reach(const window& part) const {
  const std::size_t most = std::min(std::min(size(), part.fence), unbounded / element().size);
  const std::size_t end = std::min(std::min(part.offset.high(), most) + std::min(part.size.high(), most), most);
  return {std::min(part.offset.low(), end), end};
}

term array_backing::pointer(const window& part) const {
  const count& offset = part.offset;
  auto made = make_node(op::pointer, element());
  made->number = offset.bias();
  if (!offset.is_simple()) {
    made->add_operand(offset.pending());
  } else if (offset.pending()) {
    made->cell = offset.pending()->cell;
  }
  made->memory = memory_;
  if (origin().dependency || offset.dependency()) made->dependency = both(origin().dependency, offset.dependency());
  const auto [first, end] = reach(part);
  made->reach = {first * element().size, end * element().size};
  made->touched = part.touched;
  made->whole = part.touched == coverage::dense && offset.known() && part.size.known();
  return made;
}

new_node pointee_at(const term& pointer, const term& index) {
  auto made = make_node(op::element, *pointer->of, pointer, index);
  if (!made->is_stream()) return made;
  const std::size_t bytes = pointer->of->size;
  made->widest_stream = static_cast<std::uint16_t>(std::min<std::size_t>(bytes, 1024));
  if ((bytes & (bytes - 1)) == 0 && (!pointer->memory || pointer->memory->aligned)) {
    made->number = 1;
    const bool is_known = !pointer->cell && pointer->operands.empty();
    const int zeros = is_known ? std::countr_zero(pointer->number | made->stream_alignment) : 0;
    made->stream_alignment = static_cast<std::uint16_t>(1U << zeros);
  }
  return made;
}

term array_backing::load(const window& part, const term& index) const { return pointee_at(pointer(part), index); }

term array_backing::store(const window& part, const term& index, const term& value) const {
  return assign(load(part, index), value);
}

lineage sequence::origin() const {
  const lineage& inherited = from_->origin();
  return {inherited.queue, dependency(), inherited.on_host, inherited.must_wait, inherited.layers};
}

verdict_ptr sequence::joined_dependency() const {
  return both(from_->origin().dependency, both(offset().dependency(), size().dependency()));
}

term sequence::store(const term& index, const term& value) const {
  return from_->store(part_, index, convert(element(), value));
}

term sequence::store(const window& part, const term& index, const term& value) const {
  return from_->store(inner(part), index, convert(element(), value));
}

window sequence::inner(const window& part) const {
  return {offset() + part.offset, part.size.depending_on(size()), std::max(part_.touched, part.touched),
          std::min(part_.fence, std::min(offset().high(), unbounded) + std::min(part.fence, unbounded))};
}

sequence sequence::first(const count& size) const {
  return {from_, {offset(), size.depending_on(part_.size), part_.touched, part_.fence}};
}

sequence sequence::drop(const count& skipped) const { return slice(smaller(skipped, size()), size() - skipped); }

namespace {

sequence host_array(const type& element, const void* data, std::size_t size, place where) {
  return array_over(element, std::make_shared<storage>(where, data), size,
                    {.on_host = true, .must_wait = where == place::caller});
}

}  // namespace

sequence array_over(const type& element, storage_ptr memory, std::size_t size, lineage origin) {
  return {make_recycled<array_backing>(element, std::move(memory), size, std::move(origin)), {0, size}};
}

term pointer_to(const sequence& elements, bool is_writable) {
  if (elements.array() == nullptr) {
    return failed_term(elements.element(),
                       error(errc::invalid_argument, "OpenCL C can only capture a view of contiguous elements"));
  }
  new_node made(new node(*elements.array()->pointer(elements.part())));
  made->dependency = both(elements.dependency(), made->dependency);
  made->is_writable = is_writable;
  return made;
}

sequence fenced(const sequence& elements, const count& size) {
  const window& whole = elements.part();
  const std::size_t end =
      std::min(whole.offset.high(), unbounded) + std::min({size.high(), whole.size.high(), unbounded});
  return {elements.from(), {whole.offset, size.depending_on(whole.size), whole.touched, std::min(whole.fence, end)}};
}

sequence between(const char* subject, const std::shared_ptr<const backing>& from, const count& first,
                 const count& last) {
  const count extent = from->extent();
  error failure;
  const auto shown = [](std::size_t position) { return std::to_string(static_cast<std::ptrdiff_t>(position)); };
  if (const std::size_t furthest = std::max(first.low(), last.low()); furthest > extent.high()) {
    failure = {errc::out_of_range, std::string(subject) + ": position " + shown(furthest) + " is outside a range of " +
                                       shown(extent.high()) + " elements"};
  } else if (first.low() > last.high()) {
    failure = {errc::invalid_argument, std::string(subject) + ": the range starts at " + shown(first.low()) +
                                           ", after its end at " + shown(last.high())};
  }
  if (failure) {
    // An earlier failure is the likelier cause.
    const verdict_ptr earlier = both(from->origin().dependency, both(first.dependency(), last.dependency()));
    return {from, {0, count(0).depending_on(both(earlier, failed_verdict(failure))), coverage::dense, 0}};
  }
  // A pending end may date from before the container shrank.
  const count end = last.high() > extent.high() ? smaller(last, extent) : last;
  return {from, {first, end - first, coverage::dense, end.high()}};
}

bool are_distinct(const backing& left, const backing& right) {
  return left.as_array() != nullptr && right.as_array() != nullptr &&
         left.as_array()->memory() != right.as_array()->memory();
}

sequence mismatched(const char* subject, const backing& first, const backing& last) {
  lineage origin = first.origin();
  origin += last.origin();
  origin +=
      {.dependency = failed_verdict(
           {errc::invalid_argument, std::string(subject) + ": first and last are not the start and end of one range"})};
  return array_over(first.element(), nullptr, 0, std::move(origin));
}

sequence host_sequence(const type& element, const void* data, std::size_t size) {
  return host_array(element, data, size, place::caller);
}

sequence borrowed_sequence(const type& element, const void* data, std::size_t size) {
  return host_array(element, data, size, place::borrowed);
}

sequence failed_sequence(const type& element, error failure) {
  return array_over(element, nullptr, 0, {.dependency = failed_verdict(std::move(failure))});
}

}  // namespace volley::detail
