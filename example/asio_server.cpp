// One thread serves several clients on loopback. Each sends numbers and gets them back sorted; while the device sorts
// one request, the thread serves the others. The clients are part of this program, and it ends when they have.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <random>
#include <stdexcept>
#include <utility>
#include <vector>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/write.hpp>
#include <volley/interop/asio.hpp>
#include <volley/volley.hpp>

namespace {

namespace asio = boost::asio;
namespace vl = volley;
using asio::use_awaitable;
using asio::ip::tcp;

constexpr unsigned clients = 4;
constexpr std::uint32_t most_numbers = 1U << 20;

int exit_status = EXIT_SUCCESS;

/// One coroutine's failure leaves the others running.
void report(const std::exception_ptr& thrown) try {
  if (thrown) std::rethrow_exception(thrown);
} catch (const std::exception& failure) {
  std::cerr << "asio_server: " << failure.what() << '\n';
  exit_status = EXIT_FAILURE;
}

/// A request is a count and that many numbers, all 32 bits wide.
asio::awaitable<void> serve(tcp::socket client, vl::context context) {
  std::uint32_t count = 0;
  co_await asio::async_read(client, asio::buffer(&count, sizeof count), use_awaitable);
  if (count > most_numbers) co_return;
  std::vector<std::uint32_t> request(count);
  co_await asio::async_read(client, asio::buffer(request), use_awaitable);

  // With a queue for each client, none stands behind another's work. Borrowed memory is not waited for.
  const vl::command_queue queue(context);
  vl::vector<std::uint32_t> numbers(vl::borrow(request), queue);
  vl::sort(numbers);
  const auto sorted = co_await vl::async_wait(vl::to_host(numbers), use_awaitable);
  if (!sorted) {
    queue.finish();  // A refused call does not wait for the upload, which has borrowed `request`.
    throw std::runtime_error(sorted.error().message());
  }
  co_await asio::async_write(client, asio::buffer(*sorted), use_awaitable);
}

asio::awaitable<void> admit_clients(tcp::acceptor door) {
  const vl::context context(vl::default_device());
  for (unsigned admitted = 0; admitted < clients; ++admitted) {
    tcp::socket client = co_await door.async_accept(use_awaitable);
    asio::co_spawn(door.get_executor(), serve(std::move(client), context), report);
  }
}

asio::awaitable<void> ask(tcp::socket server, tcp::endpoint address, unsigned number) {
  const std::uint32_t count = 50'000 * number;
  std::vector<std::uint32_t> request(count);
  std::ranges::generate(request, std::minstd_rand(number));
  std::vector<std::uint32_t> reply(count);
  co_await server.async_connect(address, use_awaitable);
  co_await asio::async_write(server, asio::buffer(&count, sizeof count), use_awaitable);
  co_await asio::async_write(server, asio::buffer(request), use_awaitable);
  co_await asio::async_read(server, asio::buffer(reply), use_awaitable);
  std::ranges::sort(request);
  if (reply != request) throw std::runtime_error("a reply differs from std::sort's");
  std::cout << "client " << number << " got its " << count << " numbers sorted\n";
}

}  // namespace

int main() try {
  asio::io_context io;
  tcp::acceptor door(io, {asio::ip::address_v4::loopback(), 0});
  for (unsigned number = 1; number <= clients; ++number)
    asio::co_spawn(io, ask(tcp::socket(io), door.local_endpoint(), number), report);
  asio::co_spawn(io, admit_clients(std::move(door)), report);
  io.run();
  return exit_status;
} catch (const std::exception&) {
  report(std::current_exception());
  return exit_status;
}
