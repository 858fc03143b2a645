#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "support/support.hpp"

namespace volley::test {
namespace {

TEST(Transfer, RoundTripsBytesOfManySizes) {
  for (const std::size_t n : {1, 3, 4095, 65'537, 40'000'003}) {
    std::vector<std::uint8_t> host(n);
    std::uint8_t* const bytes = host.data();
    for (std::size_t i = 0; i < n; ++i) bytes[i] = static_cast<std::uint8_t>(i % 251);
    EXPECT_TRUE(download(vector<std::uint8_t>(host)) == host) << n << " bytes";
  }
}

TEST(Transfer, APlainHostRangeIsDoneWithOnReturn) {
  std::vector<int> host(100'000, 1);
  vector<int> v(host.size() + 2, 0);
  vl::copy(host, v.begin() + 1);
  std::ranges::fill(host, 2);
  vl::copy(v.begin(), v.end() - 2, host.begin());
  EXPECT_EQ(host.front(), 0);
  EXPECT_EQ(std::reduce(host.begin(), host.end()), 99'999);
}

TEST(Transfer, ConvertsBetweenElementTypes) {
  vector<double> v(3);
  EXPECT_OK(vl::copy(std::vector{1, 2, 3}, v));
  EXPECT_SAME(download(v), {1.0, 2.0, 3.0});
  std::vector<float> back(3);
  EXPECT_OK(vl::copy(v, back));
  EXPECT_SAME(back, {1.0F, 2.0F, 3.0F});
}

TEST(Transfer, AShortHostOutputIsRefused) {
  const command_queue q(default_queue().context());
  std::vector<int> host(2, -1);
  EXPECT_ERROR(vl::copy(vector<int>(3, 1, q), host), errc::out_of_range);
  EXPECT_SAME(host, {-1, -1});
}

TEST(Transfer, AlgorithmsTakeHostRanges) {
  std::vector host{3, 1, 2};
  EXPECT_EQ(value_of(vl::reduce(host)), 6);
  EXPECT_OK(vl::sort(host));
  EXPECT_SAME(host, {1, 2, 3});

  std::vector out(4, -1);
  EXPECT_EQ(value_of(vl::copy_if(host.begin(), host.end(), out.begin(), _1 > 1)) - out.begin(), 2);
  EXPECT_SAME(out, {2, 3, -1, -1});
}

TEST(Transfer, BorrowedMemoryMovesWithoutAWait) {
  const command_queue q(default_queue().context());
  const auto in = random_between<int>(1 << 20, 0, 100);
  std::vector<int> out(in.size());
  vector<int> v(in.size(), uninitialized, q);

  hold held(q);
  vl::copy(borrow(in), v);
  const auto done = vl::copy(v, borrow(out));
  EXPECT_FALSE(done.ready());
  held.release();

  EXPECT_OK(done);
  EXPECT_SAME(out, in);
}

TEST(Transfer, ToHostSeesTheDataAsOfItsCall) {
  const command_queue q(default_queue().context());
  vector<int> v(1 << 20, 1, q);
  hold held(q);
  const auto before = to_host(v);
  to_host(v);
  vl::fill(v, 2);
  held.release();
  EXPECT_SAME(value_of(before), std::vector<int>(1 << 20, 1));
}

TEST(Transfer, APinnedVectorKeepsItselfAlive) {
  const command_queue q(default_queue().context());
  constexpr int n = 100'000;
  vector<int> v(n, uninitialized, q);
  pinned_vector<int> out(n, q);
  auto in = std::make_unique<pinned_vector<int>>(n, q);
  std::iota(in->begin(), in->end(), 0);
  const std::vector<int> expected(in->begin(), in->end());

  hold held(q);
  vl::copy(*in, v);
  in.reset();
  const auto done = vl::copy(v, out);
  EXPECT_FALSE(done.ready());
  held.release();

  EXPECT_OK(done);
  EXPECT_SAME(std::vector<int>(out.begin(), out.end()), expected);
}

}  // namespace
}  // namespace volley::test
