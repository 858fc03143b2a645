#pragma once

#include "core/context_state.hpp"
#include "memory/storage.hpp"

namespace volley::detail {

/// The storage of a buffer of the user's, which keeps the buffer alive. A buffer has one storage, with one history and
/// one set of marks, for as long as it exists.
result<storage_ptr> adopt_buffer(const context_ptr& context, cl_mem buffer);

/// Notes that the user has been given the storage's handle, and may adopt it.
void disclose(const storage_ptr& memory);

/// The container that has `memory`, or had it last. Each adoption of a buffer has its own.
std::weak_ptr<holding>& holder_of(const storage_ptr& memory);

}  // namespace volley::detail
