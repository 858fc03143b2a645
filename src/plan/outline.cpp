#include "plan/outline.hpp"

#include <bit>

#include "ir/frozen.hpp"
#include "runtime/verdict.hpp"

namespace volley::detail {

std::size_t class_bound(std::size_t size) {
  if (size > std::size_t{1} << 20U) return size;
  const std::size_t below = std::bit_floor(size / 16 | 1U) - 1;
  return (size + below) & ~below;
}

outline& outline::sized_by(const count& size) {
  size_ = &size;
  number(2 * class_bound(size.high()) + (size.known() ? 0 : 1));
  return size.known() ? *this : value(size.as_term());
}

outline& outline::size(const count& given) {
  number(given.low()).number(given.high());
  return given.known() ? *this : value(given.as_term());
}

void outline::add_range(const sequence& elements) {
  if (elements.has_dependency()) found.dependency = both(found.dependency, elements.dependency());
  on_host = on_host || elements.from()->origin().on_host;
  const bool has_job_size =
      size_ != nullptr && elements.size().same_as(*size_) && elements.size().high() == size_->high();
  number(4 * static_cast<std::uint64_t>(elements.part().touched) + (elements.array() != nullptr ? 6 : 4) +
         (has_job_size ? 1 : 0));
  if (!has_job_size) size(elements.size());
}

outline& outline::reads(const sequence& in) {
  if (only_writes_) return *this;
  if (freezes) return freeze(in, frozen(in));
  add_range(in);
  found.add_loads(in);
  return *this;
}

outline& outline::writes(const sequence& out, const type& value) {
  if (freezes) return freeze(out, frozen(out));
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
  if (only_writes_) return *this;
  if (freezes) return freeze(traced, frozen(traced, argument));
  const term only = parameter(argument);
  return value(only).value(traced(only));
}

outline& outline::function(const binary& traced, const type& first, const type& second) {
  if (only_writes_) return *this;
  if (freezes) return freeze(traced, frozen(traced, first, second));
  const term left = parameter(first);
  const term right = parameter(second);
  return value(left).value(right).value(traced(left, right));
}

outline& outline::in_chain(const char* call, term guard) {
  step = call;
  proceeds = std::move(guard);
  found.key.add_text(call);
  return value(proceeds);
}

outline& outline::shape_of(const tensor& layout) {
  number(layout.rank());
  for (const dimension& each : layout.axes) number(each.extent).number(each.stride);
  return *this;
}

}  // namespace volley::detail
