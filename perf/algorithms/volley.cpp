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

#define RUN(name, ...) settle([&] { return lib::name(__VA_ARGS__, queue()); })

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

keys upload(const std::vector<std::uint32_t>& values) { return {values.begin(), values.end(), queue()}; }
std::uint32_t element_at(const keys::iterator& at) { return RUN(read, at); }

std::uint64_t digest(const keys::iterator& first, const keys::iterator& last) {
  const auto indices = lib::views::iota(std::uint64_t{0}, std::uint64_t{1} << 32U);
  return RUN(transform_reduce, first, last, indices.begin(), std::uint64_t{0}, std::plus<>{}, digest_term{});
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

#ifdef HAVE_CUB
constexpr int log2_size = 26;
using place = const keys::iterator&;

auto by_mask() { return less_by_function{}; }

lib::philox4x32& engine() {
  static lib::philox4x32 instance;
  return instance;
}

auto side_by_side(place first, place last, place second) {
  return lib::views::zip(lib::subrange(first, last), lib::subrange(second, second + (last - first)));
}

void sort_by_member(place first, place last, place second) {
  RUN(sort, side_by_side(first, last, second), [](auto a, auto b) { return lib::get<0>(a) < lib::get<0>(b); });
}

void sort_pairs(place first, place last, place second) { RUN(sort, side_by_side(first, last, second)); }

keys::iterator sorted_positions(place first, place last, place out, place /*spare*/) {
  return RUN(argsort, first, last, out);
}

void scaled_indices(place first, place last) {
  RUN(transform, lib::views::iota(0U, static_cast<std::uint32_t>(last - first)), first, scaled());
}

std::uint32_t last_on_host(place first, place last) { return lib::to_host(first, last, queue()).get()->back(); }

keys::iterator scaled_sums(place first, place last, place out) {
  return RUN(transform_inclusive_scan, first, last, out, std::plus<>{}, scaled());
}

keys::iterator scaled_sums_before(place first, place last, place out) {
  return RUN(transform_exclusive_scan, first, last, out, 7U, std::plus<>{}, scaled());
}
#else
constexpr int log2_size = 24;
#endif

}  // namespace
}  // namespace perf

#ifdef HAVE_CUB
#include "thrust_cases.hpp"
#else
#include "compute_cases.hpp"
#endif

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
