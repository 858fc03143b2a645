#pragma once

#include <functional>

#include <volley/detail/core/call.hpp>

namespace volley::detail {

/// What a function does with one element. Either may be null.
struct visit {
  term statement;
  term changed;  ///< The element's new value.
};

void visit_each(call& self, const sequence& elements, bool is_writable, const std::function<visit(const term&)>& trace);

}  // namespace volley::detail
