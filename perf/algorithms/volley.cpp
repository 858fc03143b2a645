// Volley's side of the cases.
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <type_traits>
#include <volley/volley.hpp>

#include "../device.hpp"
#include "../harness.hpp"
#include "../workload.hpp"

namespace perf {
namespace {

namespace lib = volley;
using keys = lib::vector<std::uint32_t>;
using lib::_1;

const lib::command_queue& queue() {
  static const lib::command_queue instance = lib::default_queue();
  return instance;
}

trial* running = nullptr;

void begin_case(trial& t) { running = &t; }

/// The time of a fallback would mislead, so it fails the case.
auto settle(auto call) {
  const auto promised = call();
  const auto outcome = promised.get();
  if (!outcome.has_value()) {
    running->fail(outcome.error().message());
  } else if (const lib::call_report report = promised.report(); report.fell_back) {
    running->fail("fell back to " + report.strategy);
  }
  using value = typename decltype(promised)::value_type;
  if constexpr (!std::is_void_v<value>) return outcome.has_value() ? *outcome : value();
}

auto odd() { return is_odd{}; }
auto scaled() { return scale_and_shift{}; }

auto seven() {
  VOLLEY_FUNCTION(std::uint32_t, give_seven, (), { return 7U; });
  return give_seven;
}

auto marking(keys& marks) {
  VOLLEY_CLOSURE(int, mark, (std::uint32_t x), (marks), { return marks[x] = 1; });
  return mark;
}

std::uint32_t sum(const keys::iterator& first, const keys::iterator& last) {
  return settle([&] { return lib::reduce(first, last, queue()); });
}

std::uint32_t scaled_sum(const keys::iterator& first, const keys::iterator& last) {
  return settle([&] { return lib::transform_reduce(first, last, 0U, std::plus<>{}, scaled(), queue()); });
}

}  // namespace
}  // namespace perf

#include "cases.hpp"

namespace perf {

cl_device_id opencl_device() { return queue().device().native(); }

bool opencl_device_is_gpu() { return queue().device().is_gpu(); }

peer volley_peer() {
  if (queue().error()) {
    std::cerr << queue().error().message() << '\n';
    std::exit(EXIT_FAILURE);
  }
  return {"volley", queue().device().name(), opencl_device_is_gpu(), all_cases(opencl_device_is_gpu())};
}

/// Here the two libraries check each other.
peer reference_peer() { return {}; }

}  // namespace perf
