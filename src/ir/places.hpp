#pragma once

#include <span>

#include "ir/node.hpp"

// Terms that write to a part of a value, or to the memory that a value was loaded from.
namespace volley::detail {

term select_path(term whole, std::span<const selector> path);
/// `whole`, with `value` at the end of the path.
term with_part(const term& whole, std::span<const selector> path, const term& value);
/// Fails for an array that is too large to be changed in private memory.
error check_private(const type& whole, std::span<const selector> path);

/// A store to where `loaded` comes from, under the checks that the load has.
term store_back(const term& loaded, const term& value);
/// Likewise, an atomic of kernels/lib/functions/atomic.cl.
term atomic_on(const term& loaded, const char* operation, std::initializer_list<term> operands);
/// Marks all that `statement` would write as failed.
void mark_unwritten(const term& statement, const error& why);

}  // namespace volley::detail
