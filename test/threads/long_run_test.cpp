// What library threads have to clear away, since the program never looks at it.
#include <cstddef>
#include <vector>

#include "support/support.hpp"
#include "threads/crowd.hpp"

namespace volley::test {
namespace {

TEST(LongRun, OutcomesThatDependOnSeveralCallsAreForgotten) {
  const command_queue q(default_queue().context());
  const vector<int> in(std::vector{1, 0, 0}, q);
  vector<int> kept(1, 0, q);
  vector<int> total(1, 0, q);
  vector<int> unrelated(1, 0, q);
  const auto run = [&](int rounds) {
    for (int round = 1; round <= rounds; ++round) {
      vl::copy_if(in, kept, _1 > 0);  // Only the device knows that it fits.
      vl::transform(kept, total, total, _1 + _2);
      if (round % 100 == 0) vl::fill(unrelated, 0).wait();
    }
  };
  run(1000);
  const std::size_t before = host_bytes();
  run(10'000);
  EXPECT_TRUE(eventually([&] { return host_bytes() < before + (1 << 20); })) << host_bytes() - before;
  EXPECT_SAME(download(total), {11'000});
}

TEST(LongRun, CopiesThatWaitForOneBorrowedRangeTakeLinearMemory) {
  constexpr int copies = 2000;
  const command_queue q(default_queue().context());
  vector<int> v(4, 0, q);
  std::vector<int> host(4);
  ASSERT_OK(vl::copy(v, borrow(host)));
  const std::size_t before = host_bytes();
  hold held(q);
  for (int i = 1; i <= copies; ++i) {
    // NVIDIA's driver would wait once a thousand commands are outstanding.
    if (i > 400 && !q.device().is_cpu()) held.release();
    vl::fill(v, i);
    vl::copy(v, borrow(host));
  }
  EXPECT_LT(host_bytes(), before + copies * std::size_t{20'000});
  held.release();
  EXPECT_OK(q.finish());
  EXPECT_SAME(host, std::vector<int>(4, copies));
}

TEST(LongRun, AJoinOfJoinsKeepsNoHistory) {
  const vector<int> v(4, 1);
  future<int> first = vl::reduce(v);
  const auto run = [&](int rounds) {
    for (int round = 0; round < rounds; ++round) (first = get<0>(when_all(first, vl::reduce(v)))).wait();
  };
  run(500);
  const std::size_t before = host_bytes();
  run(5000);
  EXPECT_TRUE(eventually([&] { return host_bytes() < before + (1 << 18); })) << host_bytes() - before;
  EXPECT_EQ(value_of(first), 4);
}

}  // namespace
}  // namespace volley::test
