#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <vector>

#include "memory/storage.hpp"

// The memory that ranges touch, found without building a kernel.
namespace volley::detail {

/// Null entries are skipped.
using operand_list = std::initializer_list<const sequence*>;

inline const sequence* if_given(const std::optional<sequence>& given) { return given ? &*given : nullptr; }

struct typed_access : access {
  std::size_t element_bytes;
};

std::vector<typed_access> accesses_of(operand_list inputs, operand_list outputs);

/// Whether storing to `out` may change what `in` loads, in one plan. A call of several primitives needs `spoils`.
bool overlaps(const sequence& in, const sequence& out);

/// Whether storing to `out` may change what `in` loads later. Host ranges that were passed separately count too: one
/// plan has a copy of each, but a later one would copy what was stored.
bool spoils(const sequence& out, const sequence& in);

}  // namespace volley::detail
