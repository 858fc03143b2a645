#pragma once

#include <volley/detail/algorithm/sieve.hpp>

#include <variant>

namespace volley::detail {

/// A range that may be filtered.
using passed_range = std::variant<sequence, sieve>;

/// Folds each value, as an `accumulator`, into `out[index]`. `combine` is associative and commutative.
void reduce_indexed(call& self, const passed_range& values, const passed_range& indices, const sequence& out,
                    const type& accumulator, const binary& combine);

}  // namespace volley::detail
