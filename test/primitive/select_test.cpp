#include <algorithm>
#include <cstdint>
#include <iterator>
#include <vector>

#include "support/elements.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

template <class T>
void expect_selection_at_offsets() {
  for (const std::size_t n : edge_sizes) {
    const auto host = random_between<T>(n + 1, 0, 99);
    const vector<T> in(host);
    for (const T percent : {0, 1, 50, 100}) {
      SCOPED_TRACE(testing::Message() << +percent << "% of " << n);
      const auto keep = [=](auto x) { return x < percent; };
      std::vector<T> expected(n + 5, 111);
      vector<T> out(expected);
      const auto end = vl::copy_if(in.begin() + 1, in.end(), out.begin() + 3, keep);
      const auto expected_end = std::copy_if(host.begin() + 1, host.end(), expected.begin() + 3, keep);
      EXPECT_FIRST_CHOICE(end);
      EXPECT_EQ(value_of(end) - out.begin(), expected_end - expected.begin());
      EXPECT_SAME(download(out), expected);
    }
  }
}

TEST(Select, KeepsWordsInOrder) { expect_selection_at_offsets<int>(); }
TEST(Select, KeepsBytesInOrder) { expect_selection_at_offsets<std::uint8_t>(); }

TEST(Select, KeepsStructs) {
  for (const std::size_t n : {33, 4097, 6144}) {
    std::vector<nested> host;
    for (const int x : random_between<int>(n, 0, 999)) host.push_back({x % 3 == 0, {'a', x * 0.5}, {1, 2, 3}});
    vector<nested> out(n, uninitialized);
    const auto end = vl::copy_if(vector<nested>(host), out, _1[&nested::flag]);
    std::erase_if(host, [](const nested& element) { return !element.flag; });
    EXPECT_FIRST_CHOICE(end);
    EXPECT_SAME(download(out.begin(), end), host);
  }
}

TEST(Select, NeverTestsPadding) {
  vector<int> saw_padding(1, 0);
  const auto flag = saw_padding.view();
  VOLLEY_CLOSURE(bool, is_marked, (int x), (flag), {
    if (x != 7) flag[0] = 1;
    return true;
  });
  for (const std::size_t n : {33, 4097, 70'001}) {
    vector<int> in(n + 2, 0);
    vector<int> out(n + 2, 0);
    vl::fill(in.begin() + 1, in.end() - 1, 7);
    EXPECT_EQ(value_of(vl::distance(out.begin(), vl::copy_if(in.begin() + 1, in.end() - 1, out.begin(), is_marked))),
              n);
  }
  EXPECT_SAME(download(saw_padding), {0});
}

TEST(Select, StopsAtAPendingSize) {
  constexpr std::size_t bound = 300'007;
  const auto host = random_values<int>(bound);
  vector<int> in(host);
  vector<int> out(bound);
  for (const std::size_t n : edge_sizes) {
    std::vector<int> expected;
    std::copy_if(host.data(), host.data() + n, std::back_inserter(expected), [](int x) { return x < 0; });
    const auto end = vl::copy_if(in.begin(), pending_position(in.begin(), n, bound), out.begin(), _1 < 0);
    EXPECT_FIRST_CHOICE(end);
    EXPECT_SAME(download(out.begin(), end), expected);
  }
}

TEST(Select, WritesNothingPastAnOutputThatFitsExactlyOrIsShort) {
  const command_queue q(default_queue().context());
  const auto host = random_values<int>(70'001);
  const auto kept = std::ranges::count_if(host, [](int x) { return x < 0; });
  const vector<int> in(host, q);
  for (const std::ptrdiff_t room : {kept, kept - 1, std::ptrdiff_t{100}, std::ptrdiff_t{0}}) {
    vector<int> out(host.size(), 42, q);
    const auto end = vl::copy_if(in, subrange(out.begin(), out.begin() + room), _1 < 0);
    if (room == kept) {
      EXPECT_OK(end);
    } else {
      EXPECT_ERROR(end, errc::out_of_range, "copy_if");
    }
    EXPECT_SAME(download(out.begin() + room, out.end()), std::vector<int>(host.size() - room, 42));
  }
}

TEST(Select, ServesAnOutputThatOverlapsItsInput) {
  const auto host = random_values<int>(300'007);
  std::vector<int> expected;
  std::copy_if(host.begin(), host.end() - 1, std::back_inserter(expected), [](int x) { return x < 0; });
  for (const int to : {0, 100'000}) {
    vector<int> v(host);
    EXPECT_SAME(download(v.begin() + to, vl::copy_if(v.begin(), v.end() - 1, v.begin() + to, _1 < 0)), expected);
  }
}

}  // namespace
}  // namespace volley::test
