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
  EXPECT_ERROR(v.erase(v.begin() + 2, v.begin() + 1), errc::invalid_argument, "after its end");
  EXPECT_ERROR(v.insert(v.begin() - 1, 5), errc::out_of_range);
  EXPECT_ERROR(v.erase(v.begin(), other.end()), errc::invalid_argument, "not one of this vector's");
  const auto pending = subrange(v.begin(), pending_position(v.begin(), 1, 3));
  EXPECT_ERROR(v.erase(pending.begin(), pending.end()), errc::invalid_argument, "known on the host");
  EXPECT_ERROR(vector<int>().pop_back(), errc::out_of_range);
  EXPECT_SAME(download(v), {1, 2, 3});
}

TEST(Modifiers, RunOnTheQueueThatTheyAreGiven) {
  const command_queue own(default_queue().context());
  const command_queue q(own.context());
  vector<int> v({1, 2}, own);
  const int more[] = {7, 8, 9};
  ASSERT_OK(v.reserve(3, q));
  hold held(q);
  const auto pushed = v.push_back(3, q);
  EXPECT_FALSE(pushed.ready());
  held.release();
  v.resize(4, q);
  v.resize(5, 6, q);
  v.insert(v.begin(), 0, q);
  v.insert(v.end(), more, more + 2, q);
  v.erase(v.begin() + 1, q);
  v.pop_back(q);
  v.shrink_to_fit(q);
  EXPECT_SAME(download(v), {0, 2, 3, 0, 6, 7});
  EXPECT_EQ(v.queue(), own);
  EXPECT_ERROR(v.push_back(1, command_queue(context(q.device()))), errc::invalid_argument, "another context");
  v.assign(more, more + 1, q);
  EXPECT_SAME(download(v), {7});
}

}  // namespace
}  // namespace volley::test
