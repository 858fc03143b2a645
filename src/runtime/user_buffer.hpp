#pragma once

#include "runtime/driver_queue.hpp"

namespace volley::detail {

/// The buffer's context, and the first device of that.
result<queue_home> home_of(cl_mem buffer);

/// Has the driver call `notify`, on any thread, before it frees the buffer and so before the handle can mean another.
error on_destruction(cl_mem buffer, void(CL_CALLBACK* notify)(cl_mem, void*));

}  // namespace volley::detail
