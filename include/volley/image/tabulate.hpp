#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include <volley/detail/compose.hpp>
#include <volley/detail/image_primitives.hpp>

namespace volley {

/// Where an element lies, while a function is traced. `x` counts along the last axis, `y` and `z` along those before
/// it; they are 0 where there is none.
class position {
 public:
  using coordinate = expr<std::int64_t>;

  /// In C order.
  coordinate operator[](std::size_t axis) const {
    if (axis < axes_.size()) return detail::typed<std::int64_t>(axes_[axis]);
    return detail::typed<std::int64_t>(
        detail::failed_term(detail::type_of<std::int64_t>(),
                            error(errc::invalid_argument, "tabulate: the output has no axis " + std::to_string(axis))));
  }

  coordinate x, y, z;

 private:
  friend struct detail::inside;
  explicit position(std::span<const detail::term> axes)
      : x(from_last(axes, 1)), y(from_last(axes, 2)), z(from_last(axes, 3)), axes_(axes) {}

  static coordinate from_last(std::span<const detail::term> axes, std::size_t back) {
    return back <= axes.size() ? detail::typed<std::int64_t>(axes[axes.size() - back]) : coordinate();
  }

  std::span<const detail::term> axes_;
};

/// `tabulate(out, f)`: each element becomes `f(position)`.
/// Waits: no. Scratch: none, unless `f` reads `out`.
inline constexpr detail::algorithm tabulate("tabulate",
                                            detail::form<detail::role::inout>([](detail::call& self, const auto& out,
                                                                                 const auto& function) {
                                              detail::tabulate(self, out, [&](std::span<const detail::term> axes) {
                                                auto at = detail::inside::make<position>(axes);
                                                return detail::term_of(function(at));
                                              });
                                            }));

}  // namespace volley
