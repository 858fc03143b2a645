#pragma once

#include <utility>

#include <boost/asio/associated_allocator.hpp>
#include <boost/asio/associated_executor.hpp>
#include <boost/asio/async_result.hpp>
#include <boost/asio/bind_allocator.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/system_executor.hpp>
#include <volley/volley.hpp>

#include <volley/detail/core/continuable.hpp>

namespace volley {

/// Waits for a future or a task as an Asio operation, whose signature is `void(vl::result<T>)`. The handler runs on its
/// associated executor, never inside this call, and counts as outstanding work there until it has run. The operation
/// cannot be cancelled, and the executor's context must outlive it.
template <detail::continuable Awaited, boost::asio::completion_token_for<void(detail::result_of<Awaited>)> Token>
auto async_wait(Awaited continued, Token&& token) {
  namespace asio = boost::asio;
  using outcome = detail::result_of<Awaited>;
  const auto start = [](auto handler, const Awaited& awaited) {
    // Nothing can be posted to Asio's own default, which from Boost 1.90 runs handlers inline.
    auto work = asio::make_work_guard(asio::get_associated_executor(handler, asio::system_executor()));
    awaited.then([handler = std::move(handler), work = std::move(work)](outcome value) mutable {
      const auto executor = work.get_executor();
      const auto allocator = asio::get_associated_allocator(handler);
      auto complete = [handler = std::move(handler), value = std::move(value)]() mutable {
        std::move(handler)(std::move(value));
      };
      asio::post(executor, asio::bind_allocator(allocator, std::move(complete)));
      // Only now may the context run out of work and be destroyed: `post` touches it after the handler can have run.
      work.reset();
    });
  };
  return asio::async_initiate<Token, void(outcome)>(start, token, std::move(continued));
}

}  // namespace volley
