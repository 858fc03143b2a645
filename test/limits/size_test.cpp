// Sizes that overflow, are negative or have no end. One that slipped through would hang, crash or succeed.
#include <limits>
#include <numeric>

#include "support/elements.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

constexpr std::size_t size_max = std::numeric_limits<std::size_t>::max();
constexpr std::size_t two_to(unsigned power) { return std::size_t{1} << power; }

/// Times the size of an `int`, most of these wrap to something small.
constexpr std::size_t hostile_sizes[] = {two_to(61), two_to(62) - 1, two_to(62),   two_to(62) + 1,
                                         two_to(63), two_to(63) + 2, size_max - 2, size_max};

class HostileSize : public testing::TestWithParam<std::size_t> {
 protected:
  void TearDown() override {
    v.clear_error();
    EXPECT_SAME(download(v), host);
    EXPECT_SAME(host, (std::vector{1, 2, 3, 4}));
    default_queue().finish();
  }

  const std::size_t n = GetParam();
  std::vector<int> host{1, 2, 3, 4};
  vector<int> v{host};
};

TEST_P(HostileSize, MakesNoContainer) {
  EXPECT_ERROR(vector<int>(n), errc::out_of_memory);
  EXPECT_ERROR(vector<int>(n, 7), errc::out_of_memory);
  EXPECT_ERROR(vector<char>(n, uninitialized), errc::out_of_memory);
  EXPECT_ERROR(vector<int>(views::constant(7, n)), errc::out_of_memory);
  EXPECT_ERROR(pinned_vector<int>(n), errc::out_of_memory);
  EXPECT_ERROR(pinned_vector<char>(n), errc::out_of_memory);
  EXPECT_ERROR(adopt<int>(v.native(), n, v.queue()), errc::out_of_range);
  EXPECT_TRUE(error_of(image2d<int>({.width = n, .height = 4})));
  EXPECT_TRUE(error_of(image2d<int>({.width = n, .height = n}, storage::image)));
  EXPECT_TRUE(error_of(image3d<int>(host, {.width = 2, .height = n, .depth = 4})));
  EXPECT_ERROR(to_coo(v.view(), n), errc::out_of_memory);
}

TEST_P(HostileSize, LeavesAVectorAsItWas) {
  EXPECT_ERROR(v.reserve(n), errc::out_of_memory);
  EXPECT_ERROR(v.resize(n), errc::out_of_memory);
  EXPECT_ERROR(v.assign(n, 7), errc::out_of_memory);
  EXPECT_ERROR(v.insert(v.begin() + 1, n, 7), errc::out_of_memory);
  EXPECT_ERROR(v.erase(v.begin(), v.begin() + static_cast<std::ptrdiff_t>(n)), errc::out_of_range);
}

TEST_P(HostileSize, MakesNoView) {
  const auto square = make_view(v, 2, 2);
  EXPECT_ERROR(make_view(v, n), errc::out_of_range);
  EXPECT_ERROR(make_view(v, n, 4), errc::invalid_argument);
  EXPECT_ERROR(make_view(v, n, n, 2), errc::invalid_argument);
  EXPECT_ERROR(square.sub(0, 1, n), errc::out_of_range);
  EXPECT_ERROR(square.sub(0, n, 3), errc::out_of_range);
  EXPECT_ERROR(square.slice(0, n), errc::out_of_range);
  EXPECT_ERROR(square.slice(n, 0), errc::invalid_argument);
  EXPECT_ERROR(square.broadcast(0, n), errc::invalid_argument);
  EXPECT_ERROR(square.permute({n, 0}), errc::invalid_argument);
  EXPECT_ERROR(pitched_view(host.data(), n, 2, 8), errc::invalid_argument);
  EXPECT_ERROR(pitched_view(host.data(), 2, 2, n), errc::invalid_argument);
}

TEST_P(HostileSize, IsNoCount) {
  vector<int> out(4);
  EXPECT_ERROR(copy_n(v.begin(), n, out.begin()), errc::out_of_range);
  EXPECT_ERROR(copy_n(host.begin(), n, out.begin()), errc::out_of_range);
  EXPECT_ERROR(fill_n(v.begin() + 1, n, 7), errc::out_of_range);
  EXPECT_TRUE(error_of(fill_n(host.begin(), n, 7)));
  EXPECT_TRUE(error_of(copy_n(host.begin(), n, host.begin() + 1)));
  EXPECT_ERROR(for_each_n(v.begin(), n, [](auto& x) { x += 1; }), errc::out_of_range);
  EXPECT_ERROR(read(v.begin() + static_cast<std::ptrdiff_t>(n)), errc::out_of_range);
  EXPECT_ERROR(copy(v, out) + n, errc::out_of_range);
  EXPECT_ERROR(copy(v, out) - n, errc::out_of_range);
  EXPECT_ERROR(stencil(v, out, n, [](auto w) { return w(0); }), errc::invalid_argument);
  EXPECT_ERROR(reduce_axis(v, n, out), errc::invalid_argument);
}

TEST_P(HostileSize, IsRightWhereItMeansAll) {
  const vector<int> in(host);
  vector<int> out(4);
  EXPECT_TRUE(value_of(search_n(in, n, 1)) == in.end());
  EXPECT_TRUE(value_of(top_k(in, out, n)) == out.end());
  EXPECT_SAME(download(out), (std::vector{4, 3, 2, 1}));
  EXPECT_SAME(download(views::stride(in, n)), std::vector{1});
}

TEST_P(HostileSize, IsTooLongForAnyInput) {
  const auto endless = views::constant(1, n);
  const auto gathered = views::gather(v, endless);
  const auto half = static_cast<std::ptrdiff_t>(n / 2);
  EXPECT_TRUE(error_of(reduce(endless)));
  EXPECT_TRUE(error_of(accumulate(endless, 0.0F)));
  EXPECT_TRUE(error_of(count(views::reverse(endless), 2)));
  EXPECT_TRUE(error_of(find(views::iota(std::size_t{0}, n), size_max)));
  EXPECT_TRUE(error_of(is_sorted(endless)));
  EXPECT_TRUE(error_of(adjacent_find(endless, _1 != _2)));
  EXPECT_TRUE(error_of(equal(endless, endless)));
  EXPECT_TRUE(error_of(is_permutation(endless, endless)));
  EXPECT_TRUE(error_of(max_element(endless)));
  EXPECT_TRUE(error_of(search(endless, views::constant(2, 1))));
  EXPECT_TRUE(error_of(includes(endless, endless)));
  EXPECT_TRUE(error_of(to_host(endless)));
  EXPECT_TRUE(error_of(for_each(endless, _1 + 1)));
  EXPECT_TRUE(error_of(copy(endless, discard)));
  EXPECT_TRUE(error_of(copy_if(endless, discard, _1 > 0)));
  EXPECT_TRUE(error_of(unique_copy(endless, discard)));
  EXPECT_TRUE(error_of(inclusive_scan(endless, discard)));
  EXPECT_TRUE(error_of(partial_sum(endless, discard, _1 - _2)));
  EXPECT_TRUE(error_of(adjacent_difference(endless, discard)));
  EXPECT_TRUE(error_of(rotate_copy(endless, endless.begin() + half, discard)));
  EXPECT_TRUE(error_of(reduce_by_key(endless, endless, discard, discard)));
  EXPECT_TRUE(error_of(inclusive_scan_by_key(endless, endless, discard)));
  EXPECT_TRUE(error_of(merge(endless, endless, discard)));
  EXPECT_TRUE(error_of(set_union(endless, endless, discard)));
  EXPECT_TRUE(error_of(lower_bound(v, endless, discard)));
  EXPECT_TRUE(error_of(scatter(endless, endless, v)));
  EXPECT_TRUE(error_of(top_k(endless, v, 1)));
  EXPECT_TRUE(error_of(segmented_reduce(host, endless, discard)));
  EXPECT_TRUE(error_of(segmented_sort(v, endless)));
  EXPECT_TRUE(error_of(segmented_inclusive_scan(host, endless, v)));
  EXPECT_TRUE(error_of(histogram(endless, v, 0, 4)));
  EXPECT_TRUE(error_of(histogram(host, gathered, 0, 4)));
  EXPECT_TRUE(error_of(sort(gathered)));
  EXPECT_TRUE(error_of(reverse(gathered)));
  EXPECT_TRUE(error_of(rotate(gathered, gathered.begin() + half)));
  EXPECT_TRUE(error_of(tabulate(gathered, [](auto p) { return p.x; })));
  EXPECT_TRUE(error_of(resize(endless, v, filter::nearest)));
  EXPECT_TRUE(error_of(convolve(host, v, endless)));
}

INSTANTIATE_TEST_SUITE_P(Limits, HostileSize, testing::ValuesIn(hostile_sizes));

TEST(Extents, WhoseProductWrapsToTheRightSizeAreRefused) {
  vector<int> v(4);
  EXPECT_ERROR(make_view(v, two_to(32), two_to(32)), errc::invalid_argument);
  EXPECT_ERROR(make_view(v, 4, 274177, 67280421310721), errc::invalid_argument);  // 4 * (2^64 + 1)
  EXPECT_ERROR(make_view(v, -2, -2), errc::invalid_argument);
  EXPECT_ERROR(v.view().broadcast(0, two_to(31)).broadcast(0, two_to(31)), errc::invalid_argument);
  EXPECT_ERROR(image2d<int>({.width = two_to(32), .height = two_to(32)}), errc::out_of_memory);
  EXPECT_ERROR(image2d<int>(v, {.width = -2, .height = -2}), errc::invalid_argument);
  EXPECT_ERROR(image3d<int>(v, {.width = 4, .height = 274177, .depth = 67280421310721}), errc::invalid_argument);
  EXPECT_ERROR(to_host(views::constant(nested{}, two_to(60))), errc::out_of_memory);
  default_queue().finish();
}

TEST(Extents, OfAnEmptyViewMayNotOverflowInAnotherOrder) {
  vector<int> v(4);
  vector<int> out(4);
  const auto none = make_view(v, 0, two_to(40), two_to(40));
  EXPECT_TRUE(error_of(reduce_axis(none, 0, out)));
  default_queue().finish();
}

TEST(Counts, ThatAreNegativeMeanNoneAsInStd) {
  vector<int> v{1, 2, 3};
  EXPECT_TRUE(value_of(fill_n(v.begin(), -1, 7)) == v.begin());
  EXPECT_TRUE(value_of(copy_n(v.begin() + 1, std::numeric_limits<std::int64_t>::min(), v.begin())) == v.begin());
  EXPECT_TRUE(value_of(fill_n(v.begin(), reduce(v, -100), 7)) == v.begin());
  EXPECT_TRUE(views::iota(5, -5).empty());
  EXPECT_TRUE(views::constant(1, -5).empty());
  EXPECT_SAME(download(v), (std::vector{1, 2, 3}));
}

TEST(Counts, ThatOnlyTheDeviceKnowsAreJudgedThere) {
  const vector<std::size_t> huge{size_max - 1};
  const future<std::size_t> n = read(huge.begin());
  vector<int> v{1, 2, 3, 4};
  std::vector<int> host{1, 2, 3, 4};
  EXPECT_ERROR(fill_n(v.begin() + 2, n, 7), errc::out_of_range);
  EXPECT_ERROR(v.begin() + 2 + n, errc::out_of_range);
  EXPECT_ERROR(v.begin() + 2 - n, errc::out_of_range);
  EXPECT_TRUE(error_of(fill_n(host.begin(), n, 7)));
  EXPECT_ERROR(reduce(views::constant(1, n)), errc::invalid_argument);
  EXPECT_SAME(download(v.begin(), v.begin() + 2), (std::vector{1, 2}));
  EXPECT_SAME(host, (std::vector{1, 2, 3, 4}));
  default_queue().finish();
}

TEST(Ends, OfAHostRangeDoNotBindThePositionsThatCameFromIt) {
  std::vector<int> host{1, -2, 3, 0, 0, 0};
  const auto end = remove_if(host.begin(), host.begin() + 3, _1 < 0);
  EXPECT_TRUE(value_of(fill_n(end, 3, 7)) == host.begin() + 5);
  EXPECT_EQ(value_of(reduce(end, host.end())), 21);
  EXPECT_SAME(host, (std::vector{1, 3, 7, 7, 7, 0}));
}

TEST(Ends, KeepARangeWithAPendingStartOffTheMarksBeyondIt) {
  vector<int> v(100, 1);
  const future<iterator<int>> start = pending_position(v.begin(), 5, 40);
  EXPECT_ERROR(fill_n(v.begin() + 50, 51, 0), errc::out_of_range);
  EXPECT_EQ(value_of(reduce(start, v.begin() + 50)), 45);
  EXPECT_OK(fill(start, v.begin() + 50, 2));
  EXPECT_ERROR(read(v.begin() + 50), errc::out_of_range);
  default_queue().finish();
}

TEST(Ends, ThatOnlyTheDeviceSeesToBeShortLeaveTheWholeOutputMarked) {
  vector<int> in(100, 1);
  vector<int> few(10, 1);
  vector<int> out(100);
  const future<iterator<int>> end = pending_position(in.begin(), 60, 100);
  EXPECT_ERROR(transform(in.begin(), end, few, out, _1 + _2), errc::out_of_range, "an input is too short");
  EXPECT_ERROR(read(out.begin() + 59), errc::out_of_range, "an input is too short");
  default_queue().finish();
}

TEST(Ends, ThatTheHostSeesToBeShortLeaveTheWholeOutputMarked) {
  const vector<int> in(60, 1);
  const vector<int> few(10, 1);
  std::pair expected(errc::out_of_range, "an input is too short");
  const auto expect_marks = [&](const char* name, const auto& call) {
    SCOPED_TRACE(name);
    vector<int> out(100, 7);
    EXPECT_ERROR(call(out), expected.first, expected.second);
    EXPECT_ERROR(read(out.begin() + 59), expected.first, expected.second);
    EXPECT_EQ(value_of(read(out.begin() + 60)), 7);
  };
  expect_marks("transform", [&](auto& out) { return transform(in, few, out, _1 + _2); });
  expect_marks("copy_n", [&](auto& out) { return copy_n(few.begin(), 60, out.begin()); });
  expect_marks("inclusive_scan_by_key", [&](auto& out) { return inclusive_scan_by_key(in, few, out); });
  expect_marks("exclusive_scan_by_key", [&](auto& out) { return exclusive_scan_by_key(in, few, out, 0); });
  expect_marks("reduce_by_key", [&](auto& out) { return reduce_by_key(in, few, discard, out); });
  vector<int> beside(10, 1);
  expect_marks("swap_ranges", [&](auto& out) { return swap_ranges(subrange(out.begin(), out.begin() + 60), beside); });
  beside.clear_error();
  expect_marks("sort_by_key", [&](auto& out) { return sort_by_key(subrange(out.begin(), out.begin() + 60), beside); });
  expected = {errc::invalid_argument, "the middle lies after the end"};
  expect_marks("rotate", [&](auto& out) { return rotate(out.begin(), out.begin() + 80, out.begin() + 60); });
  expect_marks("partial_sort",
               [&](auto& out) { return partial_sort(out.begin(), out.begin() + 80, out.begin() + 60); });
  expect_marks("inplace_merge",
               [&](auto& out) { return inplace_merge(out.begin(), out.begin() + 80, out.begin() + 60); });
  default_queue().finish();
}

TEST(Ends, OfOneShortOutputLeaveTheOtherMarkedInFull) {
  const auto keys = views::iota(0, 60);
  vector<int> few(10);
  pinned_vector<int> sums(100);
  EXPECT_ERROR(reduce_by_key(keys, keys, few, sums), errc::out_of_range, "the output is too short");
  EXPECT_ERROR(read(sums.begin() + 59), errc::out_of_range, "the output is too short");
  default_queue().finish();
}

TEST(Ends, OfAnOutputThatIsWrittenInPiecesKeepItOffTheMarksBeyondIt) {
  const vector<int> in(10, 1);
  vector<int> out(100);
  const future<iterator<int>> end = pending_position(out.begin(), 50, 100);
  EXPECT_ERROR(fill_n(out.begin() + 10, 91, 0), errc::out_of_range);
  EXPECT_OK(rotate_copy(in, in.begin() + 4, subrange(out.begin(), end)));
  EXPECT_ERROR(read(out.begin() + 10), errc::out_of_range);
  default_queue().finish();
}

TEST(Ends, InTheWrongOrderMarkNothing) {
  vector<int> v(100, 1);
  vector<int> other(10);
  EXPECT_ERROR(swap_ranges(other, views::reverse(subrange(v.begin() + 70, v.begin() + 30))), errc::invalid_argument);
  EXPECT_ERROR(rotate(v.begin() + 70, v.begin() + 74, v.begin() + 30), errc::invalid_argument);
  EXPECT_EQ(value_of(reduce(v)), 100);
  default_queue().finish();
}

TEST(Ends, InTheWrongOrderAreRefused) {
  std::vector<int> host{1, 2, 3, 4};
  vector<int> v(host);
  pinned_vector<int> pinned(host);
  EXPECT_ERROR(sort(v.end(), v.begin()), errc::invalid_argument);
  EXPECT_ERROR(sort(host.end(), host.begin()), errc::invalid_argument);
  EXPECT_ERROR(sort(pinned.end(), pinned.begin()), errc::invalid_argument);
  EXPECT_ERROR(sort(v.rend(), v.rbegin()), errc::invalid_argument);
  EXPECT_ERROR(reduce(make_counting_iterator(5), make_counting_iterator(-5)), errc::invalid_argument);
  EXPECT_ERROR(vector<int>(host.end(), host.begin()), errc::invalid_argument);
  EXPECT_ERROR(rotate(v.begin() + 2, v.begin() + 1, v.end()), errc::invalid_argument);
  EXPECT_ERROR(v.erase(v.begin() + 2, v.begin() + 1), errc::invalid_argument);
  v.clear_error();
  EXPECT_SAME(download(v), host);
  default_queue().finish();
}

}  // namespace
}  // namespace volley::test
