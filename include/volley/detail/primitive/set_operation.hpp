#pragma once

#include <cstdint>

#include <volley/detail/core/call.hpp>

namespace volley::detail {

/// Bit 0 keeps the elements that match, bit 1 those that only the first range has, and bit 2 those of the second.
enum class set_kind : std::uint8_t { intersection = 1, difference = 2, symmetric_difference = 6, set_union = 7 };

/// By std's rules for multisets. Both inputs are converted to the element type of `first`. Gives the number written.
count set_operation(call& self, set_kind kind, const sequence& first, const sequence& second, const sequence& out,
                    const binary& less);
term includes(call& self, const sequence& whole, const sequence& part, const binary& less);

}  // namespace volley::detail
