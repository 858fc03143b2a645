#include "ir/access.hpp"

#include "ir/listing.hpp"

namespace volley::detail {

bool share_memory(const access& left, const access& right) {
  if (left.memory == right.memory) return left.bytes.overlaps(right.bytes);
  return left.memory->where() != place::device && right.memory->where() != place::device &&
         left.memory->addresses(left.bytes).overlaps(right.memory->addresses(right.bytes));
}

bool overlaps(const sequence& in, const sequence& out) {
  if (are_distinct(*in.from(), *out.from()) && !in.from()->origin().on_host) return false;
  listing read;
  read.add_loads(in);
  listing written;
  written.add_stores(out, out.element());
  return overlaps(written.accesses(), read.accesses(), [](const access&, const access&) { return true; });
}

}  // namespace volley::detail
