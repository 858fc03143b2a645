#pragma once

#include <volley/detail/ir/term.hpp>

namespace volley::detail {

/// `+`, `-`, `*` or `/` between two complex numbers of one type.
term complex_arithmetic(const char* symbol, const term& left, const term& right);
/// A prefix `+` or `-`.
term complex_arithmetic(const char* symbol, const term& operand);

}  // namespace volley::detail
