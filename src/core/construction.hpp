#pragma once

#include <volley/detail/core/call.hpp>

namespace volley::detail {

/// Ends a constructor's call, and gives its queue. If the call failed, so does `dependency`: that failure belongs to
/// the object, and reaches the queue only through calls that use that.
lineage finish_construction(call& self);

}  // namespace volley::detail
