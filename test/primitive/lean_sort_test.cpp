// Sorts and merges that are short of scratch.
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

#include "core/context_state.hpp"
#include "primitive/orders.hpp"
#include "support/interposer.hpp"
#include "support/memory.hpp"
#include "support/process.hpp"
#include "support/support.hpp"

namespace volley::test::merges {
namespace {

using testing::HasSubstr;

constexpr std::size_t large = 400'009;
constexpr std::size_t next_to_none = 8192;

TEST(LeanSort, SortsSlicesWithATwentiethToSpare) {
  if (detail::inside::state(default_queue().context())->kernels.allowed.width == 8)
    GTEST_SKIP() << "with tiles so small, a radix sort's tables are as large as its data";
  // A GPU's radix sort has some scratch of a fixed size, which a twentieth must dwarf.
  words expected = random_values<uint32_t>(has_gpu_kernels() ? 3 * large : large);
  vl::vector<uint32_t> data(expected);
  EXPECT_THAT(strategy_within(data.size() * 4 / 20, [&] { return vl::sort(data); }), HasSubstr("slices"));
  std::ranges::sort(expected);
  EXPECT_SAME(download(data), expected);
}

TEST(LeanSort, IsStableWithAnyAmountToSpare) {
  for (const std::size_t n : {std::size_t{20'011}, std::size_t{131'072}}) {
    const words input = random_values<uint32_t>(n + 8, n);
    words expected = input;
    std::stable_sort(expected.begin() + 4, expected.end() - 4, by_top_bits);
    for (const std::size_t bytes : {3 * n, n, next_to_none}) {
      vl::vector<uint32_t> data(input);
      EXPECT_THAT(strategy_within(bytes, [&] { return vl::sort(data.begin() + 4, data.end() - 4, by_top_bits); }),
                  HasSubstr("in place"));
      EXPECT_SAME(download(data), expected);
    }
  }
}

TEST(LeanSort, KeepsValuesInOrderAmongEqualKeys) {
  const words keys = random_between<uint32_t>(large, 0, 999);
  words positions(large);
  std::iota(positions.begin(), positions.end(), 0U);
  words expected = positions;
  std::ranges::stable_sort(expected, {}, [&](uint32_t i) { return keys[i]; });
  for (const std::size_t bytes : {large * 8 / 20, 2 * next_to_none}) {
    vl::vector<uint32_t> device_keys(keys);
    vl::vector<uint32_t> values(positions);
    EXPECT_THAT(strategy_within(bytes, [&] { return vl::stable_sort_by_key(device_keys, values); }),
                HasSubstr("in place"));
    EXPECT_SAME(download(values), expected);
    EXPECT_TRUE(std::ranges::is_sorted(download(device_keys)));
  }
}

TEST(LeanSort, SortsAPendingSizeWithoutWaiting) {
  const words input = random_values<uint32_t>(100'003);
  const vl::vector<uint32_t> in(input);
  for (const uint32_t limit : {0U, UINT32_MAX / 100, UINT32_MAX / 3 * 2}) {
    words expected;
    std::ranges::copy_if(input, std::back_inserter(expected), [&](uint32_t x) { return x < limit; });
    std::ranges::stable_sort(expected, by_top_bits);
    expected.resize(input.size(), 7);
    for (const std::size_t bytes : {input.size(), next_to_none}) {
      vl::vector<uint32_t> kept(input.size(), 7U);
      const auto end = vl::copy_if(in, kept, vl::_1 < limit);
      const spare_memory short_of(bytes);
      hold held(vl::default_queue());
      const auto sorted = vl::sort(kept.begin(), end, by_top_bits);
      EXPECT_FALSE(sorted.ready());
      held.release();
      EXPECT_THAT(sorted.report().strategy, HasSubstr("in place"));
      EXPECT_SAME(download(kept), expected);
    }
  }
}

TEST(LeanSort, IsRefusedWithNothingToSpareAndChangesNothing) {
  const words input = random_values<uint32_t>(100'000);
  vl::vector<uint32_t> data(input);
  {
    const spare_memory none(0);
    EXPECT_ERROR(vl::sort(data, by_top_bits), vl::errc::out_of_memory);
  }
  data.clear_error();
  EXPECT_ERROR(vl::default_queue().finish(), vl::errc::out_of_memory);
  EXPECT_SAME(download(data), input);
}

TEST(LeanSort, ShowsTheComparatorOnlyElementsWhateverItAnswers) {
  constexpr uint32_t first = 1'000'000'007;
  constexpr uint32_t n = 70'001;
  vl::vector<uint32_t> strays(1);
  words input(n + 8, 7);
  std::iota(input.begin() + 4, input.end() - 4, first);
  for (const uint32_t rule : {0U, 1U, 3U}) {
    const auto order = watchful_order(strays, first, first + n - 1, rule);
    vl::vector<uint32_t> data(input);
    EXPECT_THAT(strategy_within(next_to_none, [&] { return vl::sort(data.begin() + 4, data.end() - 4, order); }),
                HasSubstr("sort in place"));
    const words result = download(data);
    EXPECT_TRUE(std::all_of(result.begin() + 4, result.end() - 4, [](uint32_t x) { return x - first < n; }));
    EXPECT_EQ(std::ranges::count(result, 7U), 8);
  }
  EXPECT_EQ(download(strays), words{0});
}

/// The first kernel of this name is refused for good once it has been launched `granted` times.
void expect_sort_despite_refusal(std::string_view name, int granted) {
  cl_kernel victim = nullptr;
  const hook<clEnqueueNDRangeKernel> refusal(
      [&](const auto& next, cl_command_queue queue, cl_kernel kernel, auto... rest) {
        std::array<char, 64> found{};
        clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, found.size(), found.data(), nullptr);
        if (victim == nullptr && found.data() == name) victim = kernel;
        return kernel == victim && granted-- <= 0 ? CL_OUT_OF_RESOURCES : next(queue, kernel, rest...);
      });
  words expected = random_values<uint32_t>(70'001);
  vl::vector<uint32_t> data(expected);
  EXPECT_THAT(strategy_within(4 * next_to_none, [&] { return vl::sort(data, by_top_bits); }), HasSubstr("in place"));
  EXPECT_LT(granted, 0);
  std::ranges::stable_sort(expected, by_top_bits);
  EXPECT_SAME(download(data), expected);
}

TEST(LeanSort, CompletesWhenALaterKernelIsRefused) {
  // The library remembers refusals.
  in_fresh_process([] { expect_sort_despite_refusal("merge_rings", 0); });
  in_fresh_process([] { expect_sort_despite_refusal("reverse_first_runs", 2); });
}

TEST(LeanMerge, MergesAdjacentInputsInPlace) {
  constexpr std::ptrdiff_t n = 100'003;
  for (const std::ptrdiff_t split : {std::ptrdiff_t{0}, std::ptrdiff_t{1}, n / 3, std::ptrdiff_t{65'536}, n - 5, n}) {
    // With a second run that lies wholly below the first, and with one that is spread through it.
    for (const uint32_t lowest : {1U << 31U, 0U}) {
      words input = random_values<uint32_t>(n + 8);
      const auto middle = input.begin() + 4 + split;
      std::for_each(input.begin(), middle, [&](uint32_t& x) { x |= lowest; });
      std::for_each(middle, input.end(), [&](uint32_t& x) { x &= ~lowest; });
      std::stable_sort(input.begin() + 4, middle, by_top_bits);
      std::stable_sort(middle, input.end() - 4, by_top_bits);
      vl::vector<uint32_t> data(input);
      const auto first = data.begin() + 4;
      const auto merge = [&] { return vl::merge(first, first + split, first + split, first + n, first, by_top_bits); };
      EXPECT_THAT(strategy_within(next_to_none, merge), HasSubstr("merge in place"));
      std::inplace_merge(input.begin() + 4, middle, input.end() - 4, by_top_bits);
      EXPECT_SAME(download(data), input);
    }
  }
}

TEST(LeanMerge, MergesInPlaceAtAPendingPosition) {
  words input = random_values<uint32_t>(100'003);
  std::ranges::stable_sort(input, by_top_bits);
  const vl::vector<uint32_t> in(input);
  vl::vector<uint32_t> data(input.size());
  const auto middle = vl::copy_if(in, data, vl::_1 % 3U == 0U);
  vl::copy_if(in.begin(), in.end(), middle, vl::_1 % 3U != 0U);
  const auto merge = [&] { return vl::merge(data.begin(), middle, middle, data.end(), data.begin(), by_top_bits); };
  EXPECT_THAT(strategy_within(next_to_none, merge), HasSubstr("merge in place"));
  std::ranges::stable_partition(input, [](uint32_t x) { return x % 3 == 0; });
  std::ranges::stable_sort(input, by_top_bits);
  EXPECT_SAME(download(data), input);
}

}  // namespace
}  // namespace volley::test::merges
