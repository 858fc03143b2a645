// What the table's seeded inputs do not reach: bad input, huge positions, odd values, chains and tight memory.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <numeric>
#include <vector>

#include "support/support.hpp"

namespace volley::test {
namespace {

using numbers = std::vector<int>;

template <class Range, class Position>
std::size_t index_of(const Range& elements, const future<Position>& place) {
  return static_cast<std::size_t>(value_of(place) - elements.begin());
}

TEST(cases, find_stops_early_in_a_range_too_long_to_walk) {
  constexpr std::uint64_t far = (std::uint64_t{1} << 32) + 5;
  const auto all = views::iota(std::uint64_t{0}, std::uint64_t{1} << 50);
  EXPECT_EQ(index_of(all, find(all, std::uint64_t{1'000'003})), 1'000'003U);
  // Unoptimised, the portable kernels would take minutes to get that far on a CPU.
  if (const auto near = find(all, std::uint64_t{0}); near.report().strategy.find("portable") == std::string::npos) {
    EXPECT_EQ(index_of(all, find(all, far)), far);
  }
}

TEST(cases, search_is_linear_where_every_start_nearly_matches) {
  numbers letters(1 << 20, 0);
  letters.back() = 1;
  const vector<int> text(letters);
  EXPECT_EQ(index_of(text, search(text, subrange(text.begin() + (1 << 19), text.end()))), 1U << 19);
  EXPECT_EQ(index_of(text, search_n(text, 1 << 20, 1, std::less<>())), text.size());
}

TEST(cases, a_pattern_longer_than_the_text_is_not_found) {
  const vector<int> text{1, 2};
  const vector<int> pattern{1, 2, 3};
  EXPECT_EQ(index_of(text, search(text, pattern)), 2U);
  EXPECT_EQ(index_of(text, find_end(text, pattern)), 2U);
}

TEST(cases, extrema_put_nans_last_and_tie_the_zeros) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  const vector<float> values{1, -nan, 0.0F, -0.0F, nan, std::numeric_limits<float>::infinity(), -2, -3};
  const auto head = subrange(values.begin(), values.begin() + 6);
  EXPECT_EQ(index_of(values, get<0>(minmax_element(head))), 2U);
  EXPECT_EQ(index_of(values, get<1>(minmax_element(head))), 4U);
  EXPECT_EQ(index_of(values, get<0>(minmax_element(values))), 7U);
  const vector<std::uint32_t> words{5, 0xffffffff, 0x80000000, 0xffffffff};
  EXPECT_EQ(index_of(words, max_element(words)), 1U);
}

TEST(cases, accumulate_converts_after_each_step) {
  const std::vector<float> halves(10, -0.5F);
  // NOLINTNEXTLINE(bugprone-fold-init-type): the loss at each step is the point.
  EXPECT_EQ(value_of(accumulate(halves, 7)), std::accumulate(halves.begin(), halves.end(), 7));
}

TEST(cases, an_index_out_of_range_touches_nothing) {
  const vector<int> in{1, 2, 3};
  for (const int bad : {3, -1}) {
    const vector<int> indices{0, bad, 2};
    vector<int> out(5, 9);
    EXPECT_ERROR(scatter(in, indices, subrange(out.begin() + 1, out.begin() + 4)), errc::out_of_range, "index");
    out.clear_error();
    EXPECT_EQ(download(out), (numbers{9, 1, 9, 3, 9}));
    EXPECT_ERROR(gather(indices, in, out), errc::out_of_range, "outside a range of 3");
  }
}

TEST(cases, short_and_overlapping_ranges_are_errors) {
  vector<int> values{1, 2, 3, 4};
  vector<int> room(3, 9);
  EXPECT_ERROR(mismatch(values, values.begin() + 1), errc::out_of_range, "too short");
  EXPECT_ERROR(set_union(values, values, subrange(room.begin(), room.begin() + 2)), errc::out_of_range, "too short");
  room.clear_error();
  EXPECT_EQ(download(room).back(), 9);
  EXPECT_ERROR(swap_ranges(values.begin(), values.begin() + 3, values.begin() + 1), errc::invalid_argument, "overlap");
  values.clear_error();
  EXPECT_ERROR(rotate(values.begin(), values.begin() + 3, values.begin() + 2), errc::invalid_argument);
  values.clear_error();
  EXPECT_EQ(download(values), (numbers{1, 2, 3, 4}));
}

TEST(cases, set_operations_on_unsorted_input_stay_inside_their_output) {
  constexpr std::size_t size = 70'001;
  const vector<int> left(random_between<int>(size, 0, 9, 1));
  const vector<int> right(random_between<int>(size, 0, 9, 2));
  vector<int> out(4 * size, -1);
  EXPECT_LE(index_of(out, set_union(left, right, out)), 2 * size);
  EXPECT_EQ(download(out.begin() + 2 * size, out.end()), numbers(2 * size, -1));
}

TEST(cases, results_feed_further_calls_as_positions_and_values) {
  vector<int> values{4, 4, 9, 1, 1, 7, 2, 9, 5};
  hold gate(default_queue());
  const auto end = unique(values);                       // 4 9 1 7 2 9 5
  const auto lowest = min_element(values.begin(), end);  // at the 1
  reverse(lowest, end);                                  // 4 9 5 9 2 7 1
  const auto nines = count(lowest, end, read(values.begin() + 1));
  const auto found = find(lowest, end, nines + 1);
  const auto rest = to_host(found, end);
  EXPECT_FALSE(rest.ready());
  gate.release();
  EXPECT_EQ(value_of(rest), (numbers{2, 7, 1}));
}

TEST(cases, host_iterators_come_back) {
  numbers values{5, 1, 2, 3, 4};
  EXPECT_EQ(value_of(rotate(values.begin(), values.begin() + 1, values.end())), values.begin() + 4);
  EXPECT_EQ(values, (numbers{1, 2, 3, 4, 5}));
  EXPECT_EQ(value_of(lower_bound(values, 3)), values.begin() + 2);
  EXPECT_TRUE(value_of(equal(views::iota(1, 6), values.data())));
  numbers none;
  EXPECT_EQ(value_of(find(none, 3)), none.end());
}

TEST(cases, a_failure_reaches_the_searches) {
  vector<int> values(4);
  EXPECT_ERROR(copy(vector<int>(5), values), errc::out_of_range);
  EXPECT_ERROR(find(values, 1), errc::out_of_range, "copy");
  EXPECT_ERROR(binary_search(values, 1), errc::out_of_range, "copy");
  EXPECT_ERROR(includes(values, values), errc::out_of_range, "copy");
}

TEST(cases, in_place_algorithms_work_with_no_room_for_a_copy) {
  const context tight(default_queue().device());
  const command_queue queue(tight);
  numbers model = random_between<int>(70'001, 0, 99);
  vector<int> values(model, queue);
  tight.set_memory_limit(model.size() * sizeof(int) * 5 / 4);
  EXPECT_FIRST_CHOICE(rotate(values, values.begin() + 1234));
  std::rotate(model.begin(), model.begin() + 1234, model.end());
  const auto middle = stable_partition(values, _1 < 40);
  EXPECT_TRUE(middle.report().fell_back);
  EXPECT_EQ(value_of(middle) - values.begin(),
            std::stable_partition(model.begin(), model.end(), [](int x) { return x < 40; }) - model.begin());
  EXPECT_SAME(download(values), model);
  sort(values.begin(), values.begin() + 40'000);
  sort(values.begin() + 40'000, values.end());
  EXPECT_OK(inplace_merge(values, is_sorted_until(values)));
  std::sort(model.begin(), model.end());
  EXPECT_SAME(download(values), model);
}

}  // namespace
}  // namespace volley::test
