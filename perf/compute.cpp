// Boost.Compute, on the device that Volley uses.
#include <boost/compute/algorithm/copy.hpp>
#include <boost/compute/algorithm/copy_if.hpp>
#include <boost/compute/algorithm/inclusive_scan.hpp>
#include <boost/compute/algorithm/merge.hpp>
#include <boost/compute/algorithm/reduce.hpp>
#include <boost/compute/algorithm/reduce_by_key.hpp>
#include <boost/compute/algorithm/sort.hpp>
#include <boost/compute/algorithm/sort_by_key.hpp>
#include <boost/compute/algorithm/transform.hpp>
#include <boost/compute/container/vector.hpp>
#include <boost/compute/function.hpp>

#include "device.hpp"
#include "host.hpp"

namespace perf {
namespace {

namespace bc = boost::compute;
using keys = bc::vector<std::uint32_t>;

bc::command_queue& queue() {
  static const bc::device device(opencl_device());
  static bc::command_queue instance(bc::context(device), device);
  return instance;
}

keys input(std::size_t n, auto pattern, std::size_t first_index = 0) {
  const auto values = host_input(n, pattern, first_index);
  return {values.begin(), values.end(), queue()};
}

keys output(std::size_t n) { return keys(n, queue().get_context()); }

std::uint64_t digest(keys::iterator first, keys::iterator last) {
  std::vector<std::uint32_t> values(last - first);
  bc::copy(first, last, values.begin(), queue());
  return host_digest(values);
}

auto finished(auto call) {
  return [call] {
    call();
    queue().finish();
  };
}

void restore(const keys& from, keys& to) { bc::copy(from.begin(), from.end(), to.begin(), queue()); }

void transform(trial& t) {
  BOOST_COMPUTE_FUNCTION(std::uint32_t, scale_and_shift, (std::uint32_t x), { return x * 3U + 1U; });
  const keys in = input(t.size(), random_key{});
  keys out = output(t.size());
  t.time(finished([&] { bc::transform(in.begin(), in.end(), out.begin(), scale_and_shift, queue()); }));
  t.record(digest(out.begin(), out.end()));
}

void reduce(trial& t) {
  const keys in = input(t.size(), random_key{});
  keys sum = output(1);
  t.time(finished([&] { bc::reduce(in.begin(), in.end(), sum.begin(), queue()); }));
  t.record(digest(sum.begin(), sum.end()));
}

void inclusive_scan(trial& t) {
  const keys in = input(t.size(), random_key{});
  keys out = output(t.size());
  t.time(finished([&] { bc::inclusive_scan(in.begin(), in.end(), out.begin(), queue()); }));
  t.record(digest(out.begin(), out.end()));
}

void copy_if(trial& t) {
  BOOST_COMPUTE_FUNCTION(bool, is_odd, (std::uint32_t x), { return (x & 1U) != 0U; });
  const keys in = input(t.size(), random_key{});
  keys out = output(t.size());
  auto end = out.begin();
  t.time(finished([&] { end = bc::copy_if(in.begin(), in.end(), out.begin(), is_odd, queue()); }));
  t.record(digest(out.begin(), end));
}

void reduce_by_key(trial& t) {
  const keys in = input(t.size(), runs_of_16{});
  const keys values = input(t.size(), random_key{});
  keys run_keys = output(t.size());
  keys sums = output(t.size());
  std::pair ends(run_keys.begin(), sums.begin());
  t.time(finished([&] {
    ends = bc::reduce_by_key(in.begin(), in.end(), values.begin(), run_keys.begin(), sums.begin(), queue());
  }));
  t.record(digest(run_keys.begin(), ends.first));
  t.record(digest(sums.begin(), ends.second));
}

void merge(trial& t) {
  keys a = input(t.size() / 2, random_key{});
  keys b = input(t.size() / 2, random_key{}, a.size());
  keys out = output(t.size());
  bc::sort(a.begin(), a.end(), queue());
  bc::sort(b.begin(), b.end(), queue());
  t.time(finished([&] { bc::merge(a.begin(), a.end(), b.begin(), b.end(), out.begin(), queue()); }));
  t.record(digest(out.begin(), out.end()));
}

void sort_with(trial& t, const auto& order) {
  const keys in = input(t.size(), random_key{});
  keys work = output(t.size());
  t.time(finished([&] { bc::sort(work.begin(), work.end(), order, queue()); }), finished([&] { restore(in, work); }));
  t.record(digest(work.begin(), work.end()));
}

void sort(trial& t) { sort_with(t, bc::less<std::uint32_t>()); }

void sort_comparator(trial& t) {
  BOOST_COMPUTE_FUNCTION(bool, masked_less, (std::uint32_t a, std::uint32_t b),
                         { return (a ^ 0x55555555U) < (b ^ 0x55555555U); });
  sort_with(t, masked_less);
}

void sort_by_key(trial& t) {
  const keys in = input(t.size(), random_key{});
  const keys indices = input(t.size(), own_index{});
  keys work = output(t.size());
  keys values = output(t.size());
  t.time(finished([&] { bc::sort_by_key(work.begin(), work.end(), values.begin(), queue()); }), finished([&] {
           restore(in, work);
           restore(indices, values);
         }));
  t.record(digest(work.begin(), work.end()));
  t.record(digest(values.begin(), values.end()));
}

}  // namespace

peer compute_peer() {
  return {"compute",
          queue().get_device().name(),
          opencl_device_is_gpu(),
          {{"transform", transform},
           {"reduce", reduce},
           {"inclusive_scan", inclusive_scan},
           {"copy_if", copy_if},
           {"reduce_by_key", reduce_by_key},
           {"merge", merge},
           {"sort", sort},
           {"sort_by_key", sort_by_key},
           {"sort_comparator", sort_comparator}}};
}

}  // namespace perf
