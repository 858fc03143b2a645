// The counters that wrap: the epoch of a block of scratch, and the tickets that kernels draw from it.
#include <algorithm>
#include <cstdint>
#include <functional>
#include <numeric>
#include <set>
#include <vector>

#include "core/context_state.hpp"
#include "support/memory.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

/// Runs the calls whose kernels keep descriptors, tickets or totals in reused scratch.
void expect_waiting_kernels_work(std::size_t n, std::uint64_t seed) {
  using key = std::uint32_t;
  const auto host = random_between<key>(n, 0, 999, seed);
  const vector<key> in(host);
  vector<key> out(n);
  std::vector<key> expected(n);

  EXPECT_EQ(value_of(vl::reduce(in)), std::reduce(host.begin(), host.end()));
  EXPECT_EQ(value_of(vl::find(in, host.back())) - in.begin(), std::ranges::find(host, host.back()) - host.begin());

  EXPECT_FIRST_CHOICE(vl::inclusive_scan(in, out));
  std::inclusive_scan(host.begin(), host.end(), expected.begin());
  EXPECT_SAME(download(out), expected);

  expected = host;
  std::erase_if(expected, [](key x) { return x >= 300; });
  EXPECT_SAME(download(out.begin(), vl::copy_if(in, out, _1 < 300U)), expected);

  vector<key> sums(n);
  expected = host;
  expected.erase(std::ranges::unique(expected).begin(), expected.end());
  EXPECT_SAME(download(out.begin(), vl::get<0>(vl::reduce_by_key(in, in, out, sums))), expected);

  vl::copy(in, out);
  EXPECT_FIRST_CHOICE(vl::sort(out));
  expected = host;
  std::ranges::sort(expected);
  EXPECT_SAME(download(out), expected);
}

class Wrap : public testing::Test {
 protected:
  static constexpr std::uint32_t last_epoch = 0xFFFF;
  static constexpr std::size_t size = 70'001;

  void SetUp() override {
    if (default_queue().device().compute_units() == 1) GTEST_SKIP() << "a lone group needs no counter";
    static_cast<void>(default_queue().finish());  // It would otherwise report what earlier tests made fail.
    empty_pool(default_queue().context());
    expect_waiting_kernels_work(size, 1);
  }

  void TearDown() override {
    for (detail::block_ptr& each : fresh_) pool().give_back(std::move(each));
    empty_pool(default_queue().context());
  }

  /// Visits the pool's blocks that have an epoch. Every family of kernels has some.
  void for_each_block(const std::function<void(detail::block&)>& visit) {
    ASSERT_OK(default_queue().finish());
    std::vector<detail::block_ptr> used;
    for (const std::size_t bytes : std::set(block_sizes_)) {
      for (const detail::purpose use : {detail::purpose::zeroed, detail::purpose::tagged}) {
        // A fresh block shows that no more of the kind are idle.
        detail::block_ptr next;
        while ((next = *pool().take(bytes, use, 0))->epoch != 0) used.push_back(std::move(next));
        fresh_.push_back(std::move(next));
      }
    }
    EXPECT_FALSE(used.empty());
    for (detail::block_ptr& each : used) {
      visit(*each);
      pool().give_back(std::move(each));
    }
  }

 private:
  static detail::pool& pool() { return *detail::inside::state(default_queue().context())->memory; }

  /// Kept from the pool, where they would take turns with the blocks under test.
  std::vector<detail::block_ptr> fresh_;
  std::set<std::size_t> block_sizes_;
  hook<clCreateBuffer> note_size_{[this](const auto& next, auto context, auto flags, std::size_t bytes, auto... rest) {
    block_sizes_.insert(bytes);
    return next(context, flags, bytes, rest...);
  }};
};

TEST_F(Wrap, CallsAreRightUpToTheLastEpochAndPastIt) {
  for_each_block([](detail::block& each) { each.epoch = last_epoch - 2; });
  for (std::uint64_t seed = 2; seed < 5; ++seed) expect_waiting_kernels_work(size, seed);
  for_each_block([](detail::block& each) { EXPECT_LT(each.epoch, 100U); });
}

TEST_F(Wrap, NothingThatAnEarlierLapLeftIsBelieved) {
  for_each_block([](detail::block& each) {
    // As a descriptor this is a value of epoch 1, and as a search's tickets it skips them all.
    const std::vector<std::uint64_t> stale(each.bytes / sizeof(std::uint64_t), 0x1'0007'0001'0007);
    EXPECT_EQ(clEnqueueWriteBuffer(default_queue().native(), each.buffer.get(), CL_TRUE, 0, each.bytes, stale.data(), 0,
                                   nullptr, nullptr),
              CL_SUCCESS);
    each.epoch = last_epoch;
  });
  expect_waiting_kernels_work(size, 2);
}

// A launch's last ticket takes the counter back to zero, however many groups the next launch has.
TEST_F(Wrap, TicketsStartAgainInEveryLaunch) {
  for (const std::size_t n : {size / 2, size, std::size_t{1}, size / 3, size}) expect_waiting_kernels_work(n, n);
}

}  // namespace
}  // namespace volley::test
