#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `eval(e[, queue])`: a future of an expression over futures. By default it runs on the queue of the first of those.
/// Waits: no. Scratch: none.
template <detail::operand X, detail::queue_like... Queue>
  requires(sizeof...(Queue) <= 1)
future<detail::value_of_t<X>> eval(const X& expression, const Queue&... queue) {
  const detail::term value = detail::term_of(expression);
  detail::queue_ptr chosen = detail::nth<0>(detail::queue_traits<Queue>::open(queue)..., detail::queue_behind(value));
  return detail::perform("eval", std::move(chosen), [&](detail::call& self) {
    return detail::typed<detail::value_of_t<X>>(detail::evaluate(self, value));
  });
}

}  // namespace volley
