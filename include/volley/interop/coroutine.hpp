#pragma once

#include <coroutine>
#include <utility>

#include <volley/volley.hpp>

#include <volley/detail/core/continuable.hpp>

namespace volley {

namespace detail {

template <continuable Awaited>
class awaiter {
 public:
  explicit awaiter(Awaited awaited) : awaited_(std::move(awaited)) {}

  [[nodiscard]] bool await_ready() const { return is_future<Awaited> && has_ended(*work_of(awaited_)); }

  void await_suspend(std::coroutine_handle<> suspended) const {
    // A copy, because the coroutine may resume, and destroy this awaiter, before `after` returns.
    const operation_ptr work = work_of(awaited_);
    after(work, [suspended] { suspended.resume(); });
  }

  [[nodiscard]] result_of<Awaited> await_resume() const { return awaited_.get(); }

 private:
  Awaited awaited_;
};

}  // namespace detail

/// `co_await future` gives its `vl::result`, and so does a task. Unless a future is ready, the coroutine resumes on a
/// library thread, and must not be destroyed meanwhile. Asio's coroutines use `vl::async_wait` instead.
template <detail::continuable Awaited>
detail::awaiter<Awaited> operator co_await(Awaited awaited) {
  return detail::awaiter<Awaited>(std::move(awaited));
}

}  // namespace volley
