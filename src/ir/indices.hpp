#pragma once

#include <cstdint>

#include <volley/detail/ir/count.hpp>
#include <volley/detail/ir/term.hpp>

// Arithmetic on positions inside a kernel.
namespace volley::detail {

inline term index_literal(std::int64_t value) { return literal(index_type(), value); }
inline term index_plus(const term& left, const term& right) { return operate(index_type(), "+", left, right); }
inline term index_minus(const term& left, const term& right) { return operate(index_type(), "-", left, right); }
inline term index_after(const term& index) { return index_plus(index, index_literal(1)); }
inline term index_before(const term& index) { return index_minus(index, index_literal(1)); }
inline term is_not(const term& flag) { return operate(bool_type(), "!", flag); }

/// How many positions, from 0 on, an integer type can tell apart. What is discarded takes any.
inline std::size_t positions_held(const type& index) {
  if (&index == &ignored_type()) return unbounded;
  const std::size_t bits =
      index.kind == type_kind::boolean ? 1 : 8 * index.size - (index.kind == type_kind::signed_integer ? 1 : 0);
  return bits < 62 ? std::size_t{1} << bits : unbounded;
}

}  // namespace volley::detail
