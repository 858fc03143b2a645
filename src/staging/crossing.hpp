#pragma once

#include <volley/detail/core/call.hpp>

namespace volley::detail {

/// Whether the two lie in different contexts, and the call has a queue in each.
bool crosses_contexts(const call& self, const sequence& in, const sequence& out);

/// `map` between two such, in pieces through host memory. It waits: only a user event could hold one context's queue
/// for another's work, and drivers stall or hang behind those.
count map_across(call& self, const sequence& in, const sequence& out);

}  // namespace volley::detail
