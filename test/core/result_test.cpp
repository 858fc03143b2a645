// The members that `result` shares with `std::expected`.
#include <string>

#include "support/support.hpp"

namespace volley::test {
namespace {

const error too_far(errc::out_of_range, "too far");

result<int> halved(int number) { return number % 2 == 0 ? result<int>(number / 2) : too_far; }

TEST(Result, PassesItsValueOn) {
  EXPECT_EQ(halved(12).and_then(halved), 3);
  EXPECT_EQ(halved(12).transform([](int half) { return std::to_string(half); }).value(), "6");
  EXPECT_EQ(halved(12).or_else([](const error&) { return 0; }), 6);
  EXPECT_EQ(halved(12).value_or(0), 6);
  EXPECT_EQ(result<void>().and_then([] { return halved(4); }), 2);
  EXPECT_EQ(result<void>().transform([] { return 5; }), 5);
}

TEST(Result, PassesItsErrorOnWithoutCalling) {
  const result<void> failed = too_far;
  EXPECT_ERROR(halved(6).and_then(halved), errc::out_of_range, "too far");
  EXPECT_ERROR(halved(3).transform([](int) { ADD_FAILURE(); }), errc::out_of_range, "too far");
  EXPECT_ERROR(failed.transform([] { ADD_FAILURE(); }), errc::out_of_range, "too far");
  EXPECT_ERROR(failed.and_then([] { return halved(4); }), errc::out_of_range, "too far");
}

TEST(Result, RecoversFromItsError) {
  EXPECT_EQ(halved(3).value_or(-1), -1);
  EXPECT_EQ(halved(3).or_else([](const error&) { return halved(8); }), 4);
  EXPECT_OK(result<void>(too_far).or_else([](const error&) { return result<void>(); }));
}

}  // namespace
}  // namespace volley::test
