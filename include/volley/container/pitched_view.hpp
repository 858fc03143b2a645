#pragma once

#include <concepts>
#include <cstddef>

#include <volley/container/view.hpp>
#include <volley/detail/core/foreign.hpp>

namespace volley {

/// A view of host memory whose rows start `pitch_bytes` apart, a whole number of elements. Calls that use it wait, as
/// for any host range. One that writes to it also writes back, unchanged, what lies between the rows.
template <element T, std::integral Rows, std::integral Columns>
view<T, 2> pitched_view(T* data, Rows rows, Columns columns, std::size_t pitch_bytes) {
  return detail::inside::make<view<T, 2>>(detail::pitched(detail::type_of<T>(), data, static_cast<std::size_t>(rows),
                                                          static_cast<std::size_t>(columns), pitch_bytes));
}

}  // namespace volley
