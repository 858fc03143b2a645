#include "plan/outline.hpp"

#include <bit>

#include "runtime/verdict.hpp"

namespace volley::detail {

std::size_t class_bound(std::size_t size) {
  constexpr std::size_t exact_bits = 5;
  if (size > std::size_t{1} << 20U) return size;
  const std::size_t below = (std::size_t{1} << minus_or_zero(std::bit_width(size), exact_bits)) - 1;
  return (size + below) & ~below;
}

outline& outline::sized_by(const count& size) {
  size_ = size;
  found.key.add(class_bound(size.high()));
  return value(size.known() ? nullptr : size.as_term());
}

outline& outline::size(const count& given) {
  if (given.dependency()) found.dependency = both(found.dependency, given.dependency());
  if (size_ && given.same_as(*size_) && given.high() == size_->high()) return number(~std::uint64_t{0});
  return number(given.low()).number(given.high()).value(given.known() ? nullptr : given.as_term());
}

void outline::add_range(const sequence& elements) {
  const lineage& origin = elements.from()->origin();
  if (origin.dependency || elements.offset().dependency())
    found.dependency = both(found.dependency, elements.dependency());
  on_host = on_host || origin.on_host;
  number(2 * static_cast<std::uint64_t>(elements.part().touched) + (elements.array() != nullptr ? 3 : 2));
  size(elements.size());
}

outline& outline::reads(const sequence& in) {
  if (only_writes_) return *this;
  add_range(in);
  found.add_loads(in);
  return *this;
}

outline& outline::writes(const sequence& out, const type& value) {
  add_range(out);
  found.add_stores(out, value);
  return *this;
}

outline& outline::may_write(const sequence& out) {
  const std::size_t earlier = found.accesses().size();
  writes(out);
  for (access& each : found.accesses().subspan(earlier)) each.whole = false;
  return *this;
}

outline& outline::value(const term& given) {
  number(given ? 1 : 0);
  if (given) found.add(given);
  return *this;
}

outline& outline::function(const unary& traced, const type& argument) {
  return only_writes_ ? *this : value(traced(parameter(argument)));
}

outline& outline::function(const binary& traced, const type& first, const type& second) {
  if (only_writes_) return *this;
  const term left = parameter(first);
  const term right = parameter(second);
  return value(left).value(right).value(traced(left, right));
}

outline& outline::number(std::uint64_t given) {
  found.key.add(given);
  return *this;
}

outline& outline::shape_of(const tensor& layout) {
  number(layout.rank());
  for (const dimension& each : layout.axes) number(each.extent).number(each.stride);
  return *this;
}

}  // namespace volley::detail
