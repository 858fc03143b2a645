// An operator that drops its left operand leaves a compiler with empty loops, of which only the last index matters.
#include <cstddef>
#include <vector>

#include "support/support.hpp"

namespace volley::test {
namespace {

constexpr auto keep_later = [](auto, auto later) { return later; };

TEST(LastOperand, IsTheResultOfReduceAndScan) {
  for (const std::size_t n : edge_sizes) {
    const auto host = random_values<int>(n);
    const vector<int> in(host);
    EXPECT_EQ(value_of(vl::reduce(in, 7, keep_later)), n ? host.back() : 7) << n;
    vector<int> out(n);
    EXPECT_OK(vl::inclusive_scan(in, out, keep_later));
    EXPECT_SAME(download(out), host);
  }
}

TEST(LastOperand, IsTheResultOfEachRunSegmentAndLine) {
  constexpr std::size_t parts = 3;
  for (const int length : {1, 33, 4097, 70'001}) {
    SCOPED_TRACE(length);
    const auto n = static_cast<std::size_t>(length);
    const auto host = random_values<int>(parts * n);
    const std::vector<int> lasts{host[n - 1], host[2 * n - 1], host.back()};
    vector<int> in(host);

    vector<int> of_runs(parts, 0);
    const auto keys = views::transform(views::iota(0, 3 * length), _1 / length);
    EXPECT_OK(vl::reduce_by_key(keys, in, discard, of_runs.begin(), keep_later));
    EXPECT_SAME(download(of_runs), lasts);

    vector<int> of_segments(parts, 0);
    const vector<int> offsets(std::vector<int>{0, length, 2 * length, 3 * length});
    EXPECT_OK(vl::segmented_reduce(in, offsets, of_segments, 7, keep_later));
    EXPECT_SAME(download(of_segments), lasts);

    vector<int> of_rows(parts, 0);
    EXPECT_OK(vl::reduce_axis(make_view(in, parts, n), 1, of_rows, 7, keep_later));
    EXPECT_SAME(download(of_rows), lasts);

    vector<int> of_columns(parts, 0);
    EXPECT_OK(vl::reduce_axis(make_view(in, n, parts), 0, of_columns, 7, keep_later));
    EXPECT_SAME(download(of_columns), std::vector<int>(host.end() - parts, host.end()));
  }
}

}  // namespace
}  // namespace volley::test
