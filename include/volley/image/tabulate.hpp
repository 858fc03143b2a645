#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include <volley/detail/primitive/images.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

namespace detail {

/// Where an element lies, while a function is traced. `x` counts along the last axis, `y` and `z` along those before
/// it; they are 0 where there is none.
class coordinates {
 public:
  using coordinate = expr<std::int64_t>;

  /// In C order.
  coordinate operator[](std::size_t axis) const {
    if (axis < axes_.size()) return typed<std::int64_t>(axes_[axis]);
    return typed<std::int64_t>(
        failed_term(type_of<std::int64_t>(),
                    error(errc::invalid_argument, "tabulate: the output has no axis " + std::to_string(axis))));
  }

  coordinate x, y, z;

 private:
  friend struct inside;
  explicit coordinates(std::span<const term> axes)
      : x(from_last(axes, 1)), y(from_last(axes, 2)), z(from_last(axes, 3)), axes_(axes) {}

  static coordinate from_last(std::span<const term> axes, std::size_t back) {
    return back <= axes.size() ? typed<std::int64_t>(axes[axes.size() - back]) : coordinate();
  }

  std::span<const term> axes_;
};

}  // namespace detail

/// `tabulate(out, f)`: each element becomes `f(p)`. `p.x`, `p.y` and `p.z` count along the last three axes, and
/// `p[axis]` along any.
/// Waits: no. Scratch: none, unless `f` reads `out`.
inline constexpr auto tabulate =
    detail::algorithm<"inout, other">("tabulate", [](auto& call, auto& out, auto& function) {
      detail::tabulate(call, out, [&](std::span<const detail::term> axes) {
        return detail::invoke_on(function, detail::inside::make<detail::coordinates>(axes));
      });
    });

}  // namespace volley
