#include <chrono>
#include <future>
#include <memory>
#include <thread>

#include <boost/asio/bind_executor.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/use_future.hpp>
#include <volley/interop/asio.hpp>
#include <volley/interop/coroutine.hpp>

#include "support/support.hpp"

// The server among the examples tests use_awaitable.
namespace volley::test {
namespace {

namespace asio = boost::asio;

TEST(Asio, AHandlerRunsOnItsExecutorAndKeepsThatBusy) {
  const command_queue queue(default_queue().context());
  const vector<float> numbers({1, 2, 3}, queue);
  asio::io_context io;
  hold gate(queue);
  float sum = 0;
  auto handler = [&, move_only = std::make_unique<int>()](const result<float>& given) {
    EXPECT_TRUE(io.get_executor().running_in_this_thread());
    sum = given.value_or(-1);
  };
  async_wait(vl::reduce(numbers), asio::bind_executor(io, std::move(handler)));
  EXPECT_EQ(io.poll(), 0U);
  EXPECT_FALSE(io.stopped());
  gate.release();
  io.run();
  EXPECT_EQ(sum, 6);
}

TEST(Asio, GivesFailuresAndTasksToAStdFuture) {
  EXPECT_ERROR(async_wait(future<void>(), asio::use_future).get(), errc::invalid_argument);
  const task<void> done = future<void>().then([](const result<void>& /*ignored*/) {});
  EXPECT_OK(async_wait(done, asio::use_future).get());
}

TEST(Asio, TakesACallbackWithNoExecutor) {
  std::promise<float> promised;
  std::future<float> sum = promised.get_future();
  async_wait(vl::reduce(vector<float>{1, 2, 3}),
             [kept = std::move(promised)](const result<float>& given) mutable { kept.set_value(given.value_or(-1)); });
  EXPECT_EQ(sum.get(), 6);
}

struct detached {
  struct promise_type {
    detached get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::terminate(); }
  };
};

detached sum_and_double(vector<float> numbers, std::promise<float> answer) {
  const future<float> sum = vl::reduce(numbers);
  const result<float> plain = co_await sum;
  const task<float> doubling = sum.then([](const result<float>& given) { return 2 * given.value_or(0); });
  const result<float> doubled = co_await doubling;
  const future<void> none;
  const result<void> failed = co_await none;
  EXPECT_ERROR(failed, errc::invalid_argument);
  answer.set_value(plain.value_or(0) + doubled.value_or(0));
}

TEST(Coroutine, SuspendsUntilTheWorkHasEnded) {
  const command_queue queue(default_queue().context());
  vector<float> numbers({1, 2, 3}, queue);
  std::promise<float> promised;
  std::future<float> answer = promised.get_future();
  hold gate(queue);
  sum_and_double(std::move(numbers), std::move(promised));
  EXPECT_EQ(answer.wait_for(std::chrono::milliseconds(20)), std::future_status::timeout);
  gate.release();
  EXPECT_EQ(answer.get(), 18);
}

}  // namespace
}  // namespace volley::test
