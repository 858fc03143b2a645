// The single-pass kernels, where groups that have started do not keep running.
#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <string>
#include <vector>

#include "plan/tuning.hpp"
#include "posed/posed.hpp"

namespace volley::test {
namespace {

/// Tiles so small that the data makes several runs of the look-back.
class small_tiles {
 public:
  small_tiles() {
    for (const char* kernel : {"scan", "select", "reduce_runs", "radix_sweep"}) {
      for (const auto kernels : {detail::family::portable, detail::family::subgroup})
        rows_.push_back({kernel, kernels, 16, detail::unbounded, {32, 3, 0}});
    }
    detail::override_tuning(rows_);
  }
  small_tiles(const small_tiles&) = delete;
  small_tiles& operator=(const small_tiles&) = delete;
  ~small_tiles() { detail::override_tuning({}); }

 private:
  std::vector<detail::tuning> rows_;
};

/// The kernels of the run, if those have no progress, and else the portable ones.
command_queue queue_without_progress() {
  const char* given = std::getenv("VOLLEY_KERNELS");
  const std::string before = given != nullptr ? given : "";
  setenv("VOLLEY_KERNELS", before.starts_with("lanes") ? before.c_str() : "portable", 1);
  const context own(default_device());
  given != nullptr ? setenv("VOLLEY_KERNELS", before.c_str(), 1) : unsetenv("VOLLEY_KERNELS");
  return command_queue(own);
}

std::vector<float> scanned_on(const command_queue& queue, const std::vector<float>& reals) {
  vector<float> out(reals.size(), queue);
  const auto squares = views::transform(vector<float>(reals, queue), _1 * _1);
  EXPECT_TRUE(vl::exclusive_scan(squares, out, 0.25F).report().strategy.starts_with("single-pass scan"));
  return download(out);
}

// A group that draws its ticket and then stalls until later groups have ended is, to those, one that has not started.
// So the tickets of each stretch are dealt backwards, and the last tile of it finds none of the others' results.
TEST(Stall, GroupsStandInForThoseThatStall) {
  const small_tiles shapes;
  const std::size_t n = 30'011;
  const std::vector<float> reals = random_values<float>(n);
  const std::vector<float> undisturbed = scanned_on(queue_without_progress(), reals);

  const source_patch stalls("counter, 0);\n  return ticket;",
                            "counter, 0);\n  return min(ticket / 45 * 45 + 45, groups) - 1 - ticket % 45;");
  const command_queue queue = queue_without_progress();
  EXPECT_SAME(scanned_on(queue, reals), undisturbed);

  const words host = random_between<word>(n, 0, 60'000);
  const vector<word> in(host, queue);
  vector<word> out(n, queue);
  words expected(n);
  EXPECT_FIRST_CHOICE(vl::inclusive_scan(in, out));
  std::inclusive_scan(host.begin(), host.end(), expected.begin());
  EXPECT_SAME(download(out), expected);

  // In place, a tile that another group has stood in for must still find its input.
  vl::copy(in, out);
  EXPECT_FIRST_CHOICE(vl::inclusive_scan(out, out));
  EXPECT_SAME(download(out), expected);
  expected = host;
  std::erase_if(expected, [](word x) { return x % 3 == 0; });
  vl::copy(in, out);
  EXPECT_SAME(download(out.begin(), vl::remove_if(out, _1 % 3U == 0U)), expected);

  const auto key = [](auto x) { return x / 59'000U; };
  expected.clear();
  for (std::size_t i = 0; i < n; ++i) {
    if (i == 0 || key(host[i]) != key(host[i - 1])) expected.push_back(0);
    expected.back() += host[i];
  }
  EXPECT_SAME(download(out.begin(), vl::get<1>(vl::reduce_by_key(views::transform(in, key), in, discard, out))),
              expected);

  vector<word> keys = in.clone();
  vector<word> places(views::iota(word{0}, static_cast<word>(n)), queue);
  EXPECT_FIRST_CHOICE(vl::sort_by_key(keys, places));
  expected.resize(n);
  std::iota(expected.begin(), expected.end(), 0U);
  std::ranges::stable_sort(expected, {}, [&](word place) { return host[place]; });
  EXPECT_SAME(download(places), expected);
  EXPECT_GE(stalls.patched(), 5);
}

}  // namespace
}  // namespace volley::test
