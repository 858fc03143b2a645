#pragma once

#include <volley/detail/ir/sequence.hpp>

// For other libraries' objects, which are handed over afresh at each call.
namespace volley::detail {

/// All of a buffer, on the first device of its context. A null buffer is an empty range.
sequence foreign_sequence(const type& element, cl_mem buffer);

/// A view of host memory whose rows start `pitch_bytes` apart.
sequence pitched(const type& element, const void* data, std::size_t rows, std::size_t columns, std::size_t pitch_bytes);

/// Adopts the queue. The last few are kept, and with them their contexts' kernels and pools.
queue_ptr foreign_queue(cl_command_queue queue);

}  // namespace volley::detail
