#include <random>
#include <vector>

#include "support/elements.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

TEST(Modifiers, AnySeriesAgreesWithStdVector) {
  std::mt19937 random(1);
  const auto up_to = [&](std::size_t most) { return static_cast<int>(random() % (most + 1)); };
  vector<int> v;
  std::vector<int> expected;
  for (int turn = 0; turn < 400; ++turn) {
    const int first = up_to(expected.size());
    const int last = first + up_to(expected.size() - first);
    const std::size_t n = up_to(40);
    const std::vector<int> part(expected.begin() + first, expected.begin() + last);
    const auto on_both = [&](auto change) {
      change(v);
      change(expected);
    };
    switch (random() % 10) {
      case 0: on_both([&](auto& c) { c.push_back(turn); }); break;
      case 1: on_both([&](auto& c) { c.resize(n); }); break;
      case 2: on_both([&](auto& c) { c.resize(n, turn); }); break;
      case 3: on_both([&](auto& c) { c.reserve(2 * n); }); break;
      case 4: on_both([&](auto& c) { c.shrink_to_fit(); }); break;
      case 5: on_both([&](auto& c) { c.insert(c.begin() + first, n, turn); }); break;
      case 6: on_both([&](auto& c) { c.insert(c.begin() + first, {turn, -turn, 7}); }); break;
      case 7:
        EXPECT_EQ(value_of(v.erase(v.begin() + first, v.begin() + last)) - v.begin(), first);
        expected.erase(expected.begin() + first, expected.begin() + last);
        break;
      case 8:
        v.insert(v.begin() + last, v.begin() + first, v.begin() + last);
        expected.insert(expected.begin() + last, part.begin(), part.end());
        break;
      default: v.assign(v.begin() + first, v.begin() + last); expected = part;
    }
    ASSERT_TRUE(same_elements(download(v), expected)) << "turn " << turn;
    ASSERT_GE(v.capacity(), v.size());
  }
}

TEST(Modifiers, ABadPositionIsRefusedAndNothingIsLost) {
  vector<int> v{1, 2, 3};
  vector<int> other{1, 2, 3};
  EXPECT_ERROR(v.erase(v.end()), errc::out_of_range);
  EXPECT_ERROR(v.erase(v.begin() + 2, v.begin() + 1), errc::out_of_range);
  EXPECT_ERROR(v.insert(v.begin() - 1, 5), errc::out_of_range);
  EXPECT_ERROR(v.erase(v.begin(), other.end()), errc::invalid_argument, "not one of this vector's");
  const auto pending = subrange(v.begin(), pending_position(v.begin(), 1, 3));
  EXPECT_ERROR(v.erase(pending.begin(), pending.end()), errc::invalid_argument, "known on the host");
  EXPECT_ERROR(vector<int>().pop_back(), errc::out_of_range);
  EXPECT_SAME(download(v), {1, 2, 3});
}

}  // namespace
}  // namespace volley::test
