// A whole chain is enqueued behind an unset user event, each size pending on the last, without exceptions.
// A call that waited would hang here. The chain then runs again with other constants, and builds nothing.
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <map>
#include <vector>
#include <volley/volley.hpp>

#include "support/data.hpp"
#include "support/hold.hpp"
#include "support/interposer.hpp"

#ifdef __cpp_exceptions
#error "This program must be built with -fno-exceptions"
#endif

namespace vl = volley;
using vl::_1;

namespace {

using numbers = std::vector<std::uint32_t>;

/// For each distinct value above `threshold`, the share of such elements that do not exceed it, out of `scale`.
numbers distribution_on_host(const numbers& data, std::uint32_t threshold, std::uint32_t scale) {
  std::map<std::uint32_t, std::uint32_t> counts;
  std::uint32_t total = 0;
  for (const std::uint32_t x : data) {
    if (x <= threshold) continue;
    ++counts[x];
    ++total;
  }
  numbers shares;
  std::uint32_t running = 0;
  for (const auto& [value, count] : counts) {
    running += count;
    shares.push_back(running * scale / total);
  }
  return shares;
}

bool check(bool holds, const char* failure) {
  if (!holds) std::cerr << failure << '\n';
  return holds;
}

bool chain_is_right(const numbers& data, std::uint32_t threshold, std::uint32_t scale) {
  const vl::command_queue q = vl::default_queue();
  const vl::vector<std::uint32_t> in(data, q);

  vl::test::hold held(q);
  vl::vector<std::uint32_t> kept(data.size(), q);
  vl::vector<std::uint32_t> distinct(data.size(), q);
  vl::vector<std::uint32_t> counts(data.size(), q);
  const auto ones = vl::views::constant(std::uint32_t{1}, data.size());

  const auto kept_end = vl::copy_if(in.begin(), in.end(), kept.begin(), _1 > threshold, q);
  vl::sort(kept.begin(), kept_end, q);
  const auto ends = vl::reduce_by_key(kept.begin(), kept_end, ones.begin(), distinct.begin(), counts.begin(), q);
  const auto total = vl::reduce(counts.begin(), vl::get<1>(ends), q);
  const auto scanned_end = vl::inclusive_scan(counts.begin(), vl::get<1>(ends), counts.begin(), q);
  const auto shares_end = vl::transform(counts.begin(), scanned_end, counts.begin(), _1 * scale / total, q);
  const auto shares = vl::to_host(counts.begin(), shares_end, q);
  const bool was_held = !kept_end.ready() && !shares.ready();
  held.release();

  const vl::result<numbers> result = shares.get();
  if (!result) std::cerr << result.error().message() << '\n';
  return result && check(was_held, "the chain ran while its queue was held") &&
         check(*result == distribution_on_host(data, threshold, scale), "the answer is wrong");
}

}  // namespace

int main() {
  std::cout << "Device: " << vl::default_queue().device().name() << '\n';
  const vl::test::call_counter<clBuildProgram> builds;
  const numbers data = vl::test::random_between<std::uint32_t>(200'000, 0, 5000);
  if (!chain_is_right(data, 1000, 10'000)) return 1;
  const int first_builds = builds.count();
  const bool good = check(first_builds > 0, "builds are not being counted") && chain_is_right(data, 4321, 777) &&
                    chain_is_right(data, 5000, 1) &&
                    check(builds.count() == first_builds, "a new constant built a kernel");
  return good ? 0 : 1;
}
