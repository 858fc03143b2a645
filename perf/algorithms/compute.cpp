// Boost.Compute's side of the cases, on the device that Volley uses.
#include <boost/compute/algorithm.hpp>
#include <boost/compute/algorithm/inplace_merge.hpp>
#include <boost/compute/algorithm/nth_element.hpp>
#include <boost/compute/algorithm/scatter_if.hpp>
#include <boost/compute/algorithm/transform_if.hpp>
#include <boost/compute/closure.hpp>
#include <boost/compute/container/vector.hpp>
#include <boost/compute/function.hpp>
#include <boost/compute/lambda.hpp>

#include "../device.hpp"
#include "../host.hpp"

#define RUN(name, ...) settle([&] { return lib::name(__VA_ARGS__, queue()); })

namespace perf {
namespace {

namespace lib = boost::compute;
using keys = lib::vector<std::uint32_t>;
using lib::lambda::_1;

lib::command_queue& queue() {
  static const lib::device device(opencl_device());
  static lib::command_queue instance(lib::context(device), device);
  return instance;
}

constexpr int log2_size = 24;

void begin_case(trial& /*t*/) {}

keys upload(const std::vector<std::uint32_t>& values) { return {values.begin(), values.end(), queue()}; }
std::uint32_t element_at(const keys::iterator& at) { return at.read(queue()); }

std::uint64_t digest(const keys::iterator& first, const keys::iterator& last) {
  static std::vector<std::uint32_t> values;
  values.resize(static_cast<std::size_t>(last - first));
  lib::copy(first, last, values.begin(), queue());
  return host_digest(values);
}

auto settle(auto call) {
  if constexpr (std::is_void_v<decltype(call())>) {
    call();
    queue().finish();
  } else {
    auto result = call();
    queue().finish();
    return result;
  }
}

auto odd() {
  BOOST_COMPUTE_FUNCTION(bool, is_odd, (std::uint32_t x), { return (x & 1U) != 0U; });
  return is_odd;
}

auto scaled() {
  BOOST_COMPUTE_FUNCTION(std::uint32_t, scale, (std::uint32_t x), { return x * 3U + 1U; });
  return scale;
}

auto seven() {
  BOOST_COMPUTE_FUNCTION(std::uint32_t, give_seven, (), { return 7U; });
  return give_seven;
}

auto marking(keys& marks) {
  BOOST_COMPUTE_CLOSURE(int, mark, (std::uint32_t x), (marks), { return marks[x] = 1; });
  return mark;
}

std::uint32_t sum(const keys::iterator& first, const keys::iterator& last) {
  std::uint32_t result = 0;
  lib::reduce(first, last, &result, queue());
  return result;
}

std::uint32_t scaled_sum(const keys::iterator& first, const keys::iterator& last) {
  std::uint32_t result = 0;
  lib::transform_reduce(first, last, &result, scaled(), lib::plus<std::uint32_t>(), queue());
  return result;
}

}  // namespace
}  // namespace perf

#include "compute_cases.hpp"

perf::peer perf::compute_peer() {
  return {"compute", queue().get_device().name(), opencl_device_is_gpu(), all_cases(opencl_device_is_gpu())};
}
