#pragma once

#include <span>
#include <volley/detail/core/call.hpp>

namespace volley::detail {

struct map_job {
  sequence in;
  sequence out;
};

/// `out[i] = in[i]`.
count map(call& self, const sequence& in, const sequence& out);

/// Several maps whose sizes fit, one after the other. They are planned together, so a refusal changes nothing.
void map_in_turn(call& self, std::span<const map_job> maps);

/// A temporary with the same elements.
sequence copy_of(call& self, const sequence& in);

/// A copy in pinned memory, which may be read once the call has ended. Its size is simple.
sequence snapshot(call& self, const sequence& in);

/// Computes one value on the device. The result is a cell's value.
term evaluate(call& self, const term& value);

}  // namespace volley::detail
