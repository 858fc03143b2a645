#pragma once

#include <coroutine>
#include <utility>

#include <volley/core/future.hpp>
#include <volley/detail/core/continuable.hpp>

namespace volley {

namespace detail {

template <continuable Source>
class awaiter {
 public:
  explicit awaiter(Source source) : source_(std::move(source)) {}

  [[nodiscard]] bool await_ready() const {
    if constexpr (is_future<Source>) {
      return source_.ready();
    } else {
      return false;
    }
  }

  void await_suspend(std::coroutine_handle<> suspended) const {
    // A copy, because the coroutine may resume, and destroy this awaiter, before `after` returns.
    const Source source = source_;
    if constexpr (is_future<Source>) {
      after(inside::state(source).work, [suspended] { suspended.resume(); });
    } else {
      after(*inside::state(source)->done, [suspended] { suspended.resume(); });
    }
  }

  [[nodiscard]] result_of<Source> await_resume() const { return source_.get(); }

 private:
  Source source_;
};

}  // namespace detail

/// `co_await future` gives its `vl::result`, and so does a task. Unless a future is ready, the coroutine resumes on a
/// library thread, and must not be destroyed meanwhile. Asio's coroutines use `vl::async_wait` instead.
template <detail::continuable Source>
detail::awaiter<Source> operator co_await(Source source) {
  return detail::awaiter<Source>(std::move(source));
}

}  // namespace volley
