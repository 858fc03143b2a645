// Outputs of 16 MiB and more, which a CPU writes past its caches in whole lines. They start and end inside a line.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <vector>

#include "support/support.hpp"

namespace volley::test {
namespace {

class LargeOutput : public testing::Test {
  void SetUp() override {
    if (std::getenv("VOLLEY_KERNELS")) GTEST_SKIP() << "only the CPU's kernels treat these apart";
  }

 protected:
  static constexpr std::size_t n = (std::size_t{1} << 21U) + 77;

  std::vector<std::uint64_t> host = random_values<std::uint64_t>(n);
  std::vector<std::uint64_t> expected = std::vector<std::uint64_t>(n + 16, 42);
  vector<std::uint64_t> in{host};
  vector<std::uint64_t> out{expected};
};

TEST_F(LargeOutput, OfBytes) {
  constexpr std::size_t size = 8 * n;
  vector<std::uint8_t> bytes(size + 9, 42);
  EXPECT_FIRST_CHOICE(vl::copy(views::iota(std::size_t{0}, size), bytes.begin() + 5));
  const std::vector<std::uint8_t> got = download(bytes);
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < size + 9; ++i) wrong += got.data()[i] != (i < 5 || i >= size + 5 ? 42 : (i - 5) % 256);
  EXPECT_EQ(wrong, 0U);
}

TEST_F(LargeOutput, OfATransformInPlace) {
  EXPECT_FIRST_CHOICE(vl::transform(in.begin() + 3, in.end() - 1, in.begin() + 3, _1 + 1U));
  std::for_each(host.begin() + 3, host.end() - 1, [](std::uint64_t& x) { ++x; });
  EXPECT_SAME(download(in), host);
}

TEST_F(LargeOutput, OfAWindow) {
  constexpr std::size_t rows = 4200;
  std::vector<std::uint64_t> pixels(rows * 503, 42);
  vector<std::uint64_t> image(pixels);
  EXPECT_FIRST_CHOICE(vl::fill(make_view(image, rows, 503).sub(1, 1, 501), std::uint64_t{7}));
  for (std::size_t row = 0; row < rows; ++row) std::fill_n(&pixels[row * 503 + 1], 501, 7);
  EXPECT_SAME(download(image), pixels);
}

TEST_F(LargeOutput, OfAScan) {
  EXPECT_FIRST_CHOICE(vl::inclusive_scan(in, out.begin() + 2));
  std::inclusive_scan(host.begin(), host.end(), expected.begin() + 2);
  EXPECT_SAME(download(out), expected);
}

TEST_F(LargeOutput, OfAPartition) {
  // From a few kept in each span, which never fill a line, to nearly all.
  for (const std::uint64_t limit : {~std::uint64_t{0} / 300'000, ~std::uint64_t{0} / 2, ~std::uint64_t{0}}) {
    std::vector<std::uint64_t> kept = expected;
    std::vector<std::uint64_t> rejected = expected;
    vector<std::uint64_t> kept_out(kept);
    vector<std::uint64_t> rejected_out(rejected);
    EXPECT_FIRST_CHOICE(vl::partition_copy(in, kept_out.begin() + 1, rejected_out.begin() + 7, _1 < limit));
    std::partition_copy(host.begin(), host.end(), kept.begin() + 1, rejected.begin() + 7,
                        [&](std::uint64_t x) { return x < limit; });
    EXPECT_SAME(download(kept_out), kept);
    EXPECT_SAME(download(rejected_out), rejected);
  }
}

}  // namespace
}  // namespace volley::test
