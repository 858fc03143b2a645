#include <volley/detail/algorithm/rearrange.hpp>

#include <volley/detail/primitive/map.hpp>
#include <volley/detail/primitive/select.hpp>

#include "ir/access.hpp"
#include "ir/indices.hpp"
#include "ir/node.hpp"

// The algorithms that keep, drop or replace each element by a test.
namespace volley::detail {

namespace {

/// Whether it is an array or a zip of two, so that each position has memory of its own.
bool is_in_arrays(const sequence& elements) {
  const std::span<const sequence> parts = elements.from()->zipped_parts();
  if (parts.size() != 2) return elements.array() != nullptr;
  return parts[0].array() != nullptr && parts[1].array() != nullptr && !overlaps(parts[0], parts[1]);
}

}  // namespace

count select_if(call& self, const sequence& in, const sequence& out, const unary& test, const unary& function) {
  const unary flag = [&](const term& value) {
    const term passes = test(value);
    if (!function) return pair_of(value, passes);
    // The function never sees an element that fails.
    const term result = function(value);
    return pair_of(choose(passes, result, zero_of(type_of(result))), passes);
  };
  return select(self, {transformed(in, type_of(flag(parameter(in.element()))), flag), out});
}

count unique(call& self, const sequence& in, const sequence& out, const binary& same) {
  const auto load = [&](const window& part, const term& index) {
    const term position = index_plus(part.offset.as_term(), index);
    const term value = in.load(part, index);
    const term differs = is_not(same(in.load(index_before(position)), value));
    return pair_of(value, choose(position, differs, literal(bool_type(), 1)));
  };
  const bool is_in_place = in.from() == out.from() && in.offset().same_as(out.offset()) && is_in_arrays(in) &&
                           !same(parameter(in.element()), parameter(in.element()))->has(is_volatile);
  return select(
      self,
      {lazy(pair_type(in.element(), bool_type()), in.size(), in.origin(), load, nullptr), out, {}, {}, is_in_place});
}

sequence in_place(const sequence& elements) {
  // No more is kept than was read, so the end of an array needs no check on the device.
  const bool is_plain = elements.array() != nullptr && !elements.origin().on_host;
  return is_plain ? elements.first(elements.size().high()) : elements;
}

count replace(call& self, const sequence& in, const sequence& out, const unary& test, const term& value) {
  const type& result = out.element();
  const auto replaced = [&](const term& old) { return choose(test(old), convert(result, value), old); };
  return map(self, transformed(in, result, replaced), out);
}

}  // namespace volley::detail
