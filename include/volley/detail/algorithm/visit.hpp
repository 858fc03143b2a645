#pragma once

#include <functional>

#include <volley/detail/algorithm/sieve.hpp>

namespace volley::detail {

/// Calls the user's function, which may change `element`. Gives what that returns, or `nothing`.
using visitor = std::function<term(term& element)>;

void visit_each(call& self, const sequence& elements, bool is_writable, const visitor& visit);
void visit_each(call& self, const sieve& elements, bool is_writable, const visitor& visit);

}  // namespace volley::detail
