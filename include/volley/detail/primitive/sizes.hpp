#pragma once

#include <volley/detail/core/call.hpp>

// How the entry of a primitive checks sizes. Every entry takes pending sizes, lazy ranges and host ranges, checks that
// its outputs are long enough, and has its own fallbacks. Those that write give the number of elements written.
namespace volley::detail {

/// The first `size` elements of `other`. If it has fewer the call fails with `too_short`, and the result is cut.
sequence fit(call& self, const sequence& other, const count& size, fault too_short);
/// As much of `out` as `in` fills.
sequence room_for(call& self, const sequence& in, const sequence& out);

/// `in`, cut like an input that has been `fitted` to it, so that no kernel reads past a short one.
sequence as_long_as(const call& self, const sequence& in, const sequence& fitted);
/// The same count in simple form, by way of a kernel if it takes one.
count simplify(call& self, const count& value);
/// Waits for the count.
count resolve(call& self, const count& value);

/// The call fails if `in` has no end.
void require_end(call& self, const sequence& in);

/// The same, and whether there is nothing to do. A failed call still has outputs to mark.
bool is_idle(call& self, const sequence& in);

}  // namespace volley::detail
