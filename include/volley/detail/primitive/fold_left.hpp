#pragma once

#include <volley/detail/core/call.hpp>

// Folds whose operator may not be regrouped, so that each is the work of one work-item.
namespace volley::detail {

/// `advance` takes the sum so far, in the type of `init`, and an element. The result is a cell's value.
term fold_left(call& self, const sequence& in, const term& init, const binary& advance);
/// An inclusive scan. Gives the number written.
count scan_left(call& self, const sequence& in, const sequence& out, const binary& advance);

}  // namespace volley::detail
