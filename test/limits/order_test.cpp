// An order that contradicts itself gives no useful result, but every call ends and stays inside its ranges.
#include <algorithm>
#include <cmath>

#include "support/memory.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

/// Keys between two margins, which must neither change nor show up among the keys.
class fenced_keys {
 public:
  explicit fenced_keys(std::size_t size) : host_(random_between<float>(size + 2 * margin, 0, 1000, size)) {
    for (float& key : host_) key = std::fmod(key, 1.0F) < 0.2F ? NAN : std::floor(key);
    std::fill_n(host_.begin(), margin, fence);
    std::fill_n(host_.rbegin(), margin, fence);
    device_ = vector<float>(host_);
  }

  range<float> keys() { return subrange(device_.begin() + margin, device_.end() - margin); }

  testing::AssertionResult is_intact() const {
    const std::vector<float> now = download(device_);
    for (std::size_t i = 0; i < now.size(); ++i) {
      const bool is_key = std::isnan(now[i]) || (now[i] >= 0 && now[i] <= 1000 && now[i] == std::floor(now[i]));
      if (host_[i] == fence ? now[i] != fence : !is_key) return testing::AssertionFailure() << now[i] << " at " << i;
    }
    return testing::AssertionSuccess();
  }

 private:
  static constexpr std::ptrdiff_t margin = 4096;
  static constexpr float fence = -7;

  std::vector<float> host_;
  vector<float> device_;
};

/// One kernel for all: `<`, which NaNs break; `<=`; always; and a coin for each pair.
auto contradicting(int kind) {
  return [kind](auto a, auto b) {
    const auto coin = ((bit_cast<unsigned>(a) * 2654435761U + bit_cast<unsigned>(b) * 40503U) >> 29U) % 2U == 0U;
    return a < b || (a == b && kind == 1) || (kind == 2) || (coin && kind == 3);
  };
}

class BadOrder : public testing::TestWithParam<int> {
 protected:
  static constexpr std::size_t sizes[] = {37, 40'001};
};

TEST_P(BadOrder, SortsStayInside) {
  for (const std::size_t size : sizes) {
    fenced_keys data(size);
    EXPECT_OK(sort(data.keys(), contradicting(GetParam())));
    EXPECT_TRUE(data.is_intact()) << size;

    fenced_keys lean(size);
    {
      const spare_memory limit(64 << 10);
      EXPECT_OK(sort(lean.keys(), contradicting(GetParam())));
    }
    EXPECT_TRUE(lean.is_intact()) << size << " with little memory";

    fenced_keys segments(size);
    const std::vector<std::size_t> offsets{0, 3, 3, size / 3, size};
    EXPECT_OK(segmented_sort(segments.keys(), offsets, contradicting(GetParam())));
    EXPECT_TRUE(segments.is_intact()) << size << " in segments";
  }
}

TEST(BadOrderOnTheHost, AStreamedSortStaysInside) {
  std::vector<float> keys = download(fenced_keys(150'001).keys());
  keys.front() = keys.back() = -7;
  const spare_memory limit(256 << 10);
  EXPECT_OK(sort(keys.begin() + 1, keys.end() - 1, contradicting(3)));
  EXPECT_EQ(std::ranges::count(keys, -7), 2);
  EXPECT_TRUE(keys.front() == -7 && keys.back() == -7);
}

TEST_P(BadOrder, MergesStayInside) {
  for (const std::size_t size : sizes) {
    fenced_keys left(size);
    fenced_keys right(size / 2);
    fenced_keys out(size + size / 2);
    EXPECT_OK(merge(left.keys(), right.keys(), out.keys(), contradicting(GetParam())));
    EXPECT_TRUE(out.is_intact()) << size;
    EXPECT_OK(set_union(left.keys(), right.keys(), out.keys(), contradicting(GetParam())));
    EXPECT_TRUE(out.is_intact()) << size;
  }
}

INSTANTIATE_TEST_SUITE_P(Limits, BadOrder, testing::Range(0, 4));

}  // namespace
}  // namespace volley::test
