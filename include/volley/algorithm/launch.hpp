#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>

#include <volley/detail/primitive/launch.hpp>
#include <volley/detail/typed/algorithm.hpp>
#include <volley/image/border.hpp>
#include <volley/image/resize.hpp>

namespace volley {

/// A kernel in the user's OpenCL C. It is built at its first launch in each context. Copies share the builds, also
/// between threads.
class kernel {
 public:
  /// `options` go to the OpenCL compiler.
  kernel(std::string source, std::string name, std::string options = {})
      : state_(detail::make_user_kernel(std::move(source), std::move(name), std::move(options))) {}
  // Moving copies, so that no kernel is ever empty.
  kernel(const kernel&) = default;
  kernel& operator=(const kernel&) = default;
  ~kernel() = default;

 private:
  friend struct detail::inside;
  std::shared_ptr<detail::user_kernel> state_;
};

/// The work-items of a launch: `{n}`, `{rows, columns}` or `{planes, rows, columns}`. That is C order, so the last
/// number is along `get_global_id(0)`.
class grid {
 public:
  template <std::integral... Size>
    requires(sizeof...(Size) >= 1 && sizeof...(Size) <= 3)
  explicit grid(Size... work_items) : state_{from_c_order(work_items...)} {}

  /// A number for each axis, which must divide the grid's. Without them, or with a single 0, the kernel's
  /// `reqd_work_group_size` holds, or else the driver chooses.
  template <std::convertible_to<std::size_t>... Size>
    requires(sizeof...(Size) >= 1 && sizeof...(Size) <= 3)
  [[nodiscard]] grid in_groups_of(const Size&... sides) const {
    grid grouped = *this;
    grouped.state_.group = from_c_order(sides...);
    if (sizeof...(Size) == 1 && grouped.group() == 0) grouped.state_.group = {};
    return grouped;
  }

  /// Along all axes together.
  [[nodiscard]] std::size_t size() const { return total(state_.work_items); }
  /// The same for a group, or 0 if none was given.
  [[nodiscard]] std::size_t group() const { return total(state_.group); }

 private:
  friend struct detail::inside;

  template <class... Size>
  static detail::nd_size from_c_order(const Size&... sides) {
    detail::nd_size made{sizeof...(Size)};
    std::size_t axis = sizeof...(Size);
    ((made.along[--axis] = static_cast<std::size_t>(sides)), ...);
    return made;
  }
  static std::size_t total(const detail::nd_size& sides) {
    return sides.axes != 0 ? sides.along[0] * sides.along[1] * sides.along[2] : 0;
  }

  detail::nd_range state_;
};

/// An argument of `launch` for a `sampler_t`, whose coordinates are in pixels. OpenCL's only borders for those are
/// `border::clamp` and `border::constant(0)`.
struct sampler {
  volley::filter filter = volley::filter::nearest;
  volley::border border = {};
};

/// An argument of `launch` that the kernel only reads.
template <detail::range_like R>
detail::launch_argument in(R&& elements) {
  return {detail::launch_argument::kind::in, detail::open_range("in", std::forward<R>(elements))};
}

/// A pending value, which the kernel gets as a pointer to one element.
template <element T>
detail::launch_argument in(const future<T>& value) {
  return {detail::launch_argument::kind::in, detail::repeated(detail::term_of(value), 1)};
}

/// An argument that the kernel only writes. The launch clears earlier failures from all of it.
template <detail::range_like R>
detail::launch_argument out(R&& elements) {
  return {detail::launch_argument::kind::out,
          detail::open_argument<detail::role::inout, false>("out", elements, elements)};
}

/// An argument that the kernel reads and writes.
template <detail::range_like R>
detail::launch_argument inout(R&& elements) {
  return {detail::launch_argument::kind::inout,
          detail::open_argument<detail::role::inout, false>("inout", elements, elements)};
}

/// An argument of `size` elements in each work-group's local memory.
template <element T>
detail::launch_argument local(std::size_t size) {
  return {.passed = detail::launch_argument::kind::local, .local_bytes = (detail::count(size) * sizeof(T)).high()};
}

namespace detail {

template <class X>
launch_argument launch_argument_of(const X& given) {
  if constexpr (std::is_same_v<X, launch_argument>) {
    return given;
  } else if constexpr (std::is_same_v<X, sampler>) {
    const auto& [edges, beyond] = inside::state(given.border);
    return {.passed = launch_argument::kind::sampler,
            .value = beyond,
            .interpolates = given.filter == filter::linear,
            .edges = edges};
  } else if constexpr (element<X> && !range_like<X>) {
    return {.passed = launch_argument::kind::value, .value = term_of(given)};
  } else {
    static_assert(never<X>,
                  "wrap a range in vl::in, vl::out or vl::inout, and a future in vl::in, which passes a pointer to it");
  }
}

template <class... Arguments>
future<void> launch_with(queue_ptr queue, const kernel& code, const grid& size, const Arguments&... arguments) {
  const std::array<launch_argument, sizeof...(Arguments)> opened{launch_argument_of(arguments)...};
  for (const launch_argument& each : opened) {
    if (!queue && each.elements.from()) queue = each.elements.origin().queue;
  }
  return perform("launch", std::move(queue),
                 [&](call& self) { launch(self, *inside::state(code), inside::state(size), opened); });
}

}  // namespace detail

/// `launch(kernel, grid, arguments...)`: runs the user's kernel in program order with all other calls. Each argument is
/// `in(range)`, `out(range)`, `inout(range)`, `in(future)`, `local<T>(n)`, a `sampler` or a value; the queue may
/// follow. Waits: no. Scratch: a copy of each range that is not the start or an aligned part of a device vector, and an
/// image object for each image parameter that is not given one.
template <class... Arguments>
future<void> launch(const kernel& code, const grid& size, const Arguments&... arguments) {
  return detail::with_queue(
      [&](detail::queue_ptr queue, const auto&... rest) {
        return detail::launch_with(std::move(queue), code, size, rest...);
      },
      arguments...);
}

}  // namespace volley
