#pragma once

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

#include <volley/detail/typed/algorithm.hpp>

// Arithmetic on positions where the position or the distance is a future. Each is a call, which fails with
// `errc::out_of_range` if the result leaves the container.
namespace volley {

namespace detail {

// `position_like` comes last: it tries `it + n` itself.
template <class It, class Steps>
concept pending_move =
    (std::same_as<Steps, future<std::size_t>> || (std::integral<Steps> && is_future<It>)) && position_like<It>;

// Constrained too, because Clang works out a result type before it checks the function's constraints.
template <class It, class Steps>
  requires pending_move<It, Steps>
using moved_t = future<decltype(open_position(std::declval<const It&>()).zero)>;

template <class It, class Steps>
moved_t<It, Steps> moved(const It& at, const Steps& steps, bool forwards) {
  count distance;
  if constexpr (std::integral<Steps>) {
    const bool is_negative = std::cmp_less(+steps, 0);
    const auto wide = static_cast<std::size_t>(+steps);
    distance = is_negative ? 0 - wide : wide;
    forwards = forwards != is_negative;
  } else {
    distance = count_of(steps);
  }
  const auto move = [&](call& self, const auto& rest) {
    if (forwards) return rest.at(fit(self, rest, distance, fault::input_too_short).size());
    const sequence before = sequence(rest.from()).first(rest.offset());
    return rest.with(before).at(rest.offset() - fit(self, before, distance, fault::input_too_short).size());
  };
  queue_ptr queue;
  offer_queue(queue, at);
  offer_queue(queue, steps);
  return perform("advance", std::move(queue), move, open_from("advance", at));
}

}  // namespace detail

template <class It, class Steps>
  requires detail::pending_move<It, Steps>
detail::moved_t<It, Steps> operator+(const It& at, const Steps& steps) {
  return detail::moved(at, steps, true);
}

template <class It, class Steps>
  requires detail::pending_move<It, Steps>
detail::moved_t<It, Steps> operator-(const It& at, const Steps& steps) {
  return detail::moved(at, steps, false);
}

}  // namespace volley
