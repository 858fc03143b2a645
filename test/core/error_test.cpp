// Refusals, and how a failure follows the data.
#include <cstddef>
#include <limits>
#include <vector>

#include "support/support.hpp"

namespace volley::test {
namespace {

class Errors : public testing::Test {
 protected:
  void TearDown() override {
    (void)q.finish();
    EXPECT_SAME(download(in), {1, 2, 3, 4, 5, 6, 7, 8}) << "the input changed";
    EXPECT_EQ(value_of(vl::reduce(in, q)), 36) << "the queue no longer works";
    EXPECT_OK(q.finish());
  }

  /// A refused call that was to write elements 2 to 5 of `out`.
  auto refuse_middle() { return vl::transform(in.begin(), in.begin() + 4, out.begin() + 2, broken, q); }

  const command_queue q{default_queue().context()};
  vector<int> in{std::vector{1, 2, 3, 4, 5, 6, 7, 8}, q};
  vector<int> out = vector<int>(8, -1, q);
  const function<int(int)> broken =
      make_function<int(int)>("broken_step", "int broken_step(int x) { return x + undeclared_name; }");
};

TEST(Error, IsFalseByDefault) {
  EXPECT_FALSE(error{});
  EXPECT_FALSE(error{}.code());
}

TEST_F(Errors, AHugeVectorIsEmptyAndPassesItsErrorOn) {
  vector<char> huge(std::size_t{4} << 50, q);
  EXPECT_ERROR(huge, errc::out_of_memory, "4503599627370496");
  EXPECT_EQ(huge.size(), 0U);
  EXPECT_EQ(huge.error().code(), make_error_code(errc::out_of_memory));
  EXPECT_ERROR(to_host(huge), errc::out_of_memory);
}

TEST_F(Errors, ASizeWhoseBytesOverflowIsRefused) {
  const std::size_t wraps_to_eight_bytes = std::numeric_limits<std::size_t>::max() / 8 + 2;
  EXPECT_ERROR(vector<double>(wraps_to_eight_bytes, uninitialized, q), errc::out_of_memory);
  EXPECT_ERROR(vector<char>(std::numeric_limits<std::size_t>::max(), uninitialized, q), errc::out_of_memory);
}

TEST_F(Errors, BrokenOpenclCGivesTheCallAndTheCompilersLog) {
  const auto refused = refuse_middle();
  EXPECT_TRUE(refused.ready());
  EXPECT_ERROR(refused, errc::build_failure, "undeclared_name");
  EXPECT_ERROR(refused, errc::build_failure, "transform");
  EXPECT_EQ(error_of(refused).cl_status(), CL_BUILD_PROGRAM_FAILURE);
}

TEST_F(Errors, AnOutputSeenToBeShortIsRefusedUnchanged) {
  EXPECT_ERROR(vl::copy(in.begin(), in.end(), out.begin() + 1), errc::out_of_range, "copy");
  EXPECT_ERROR(vl::inclusive_scan(in.begin(), in.end(), out.begin() + 1), errc::out_of_range, "7");
  out.clear_error();
  EXPECT_SAME(download(out), std::vector<int>(8, -1));
}

TEST_F(Errors, ASecondInputThatIsShortIsRefused) {
  EXPECT_ERROR(vl::transform(in.begin(), in.end(), in.begin() + 1, out.begin(), _1 + _2), errc::out_of_range);
}

TEST_F(Errors, ARangeOutsideItsVectorIsRefused) {
  EXPECT_ERROR(vl::fill(out.begin(), out.begin() + 9, 0), errc::out_of_range);
  EXPECT_ERROR(vl::read(in.end()), errc::out_of_range);
  EXPECT_ERROR(vl::write(out.end(), 1), errc::out_of_range);
}

TEST_F(Errors, EndsThatMakeNoRangeAreRefused) {
  EXPECT_ERROR(vl::reduce(in.end(), in.begin()), errc::invalid_argument);
  EXPECT_ERROR(vl::reduce(in.begin(), out.end()), errc::invalid_argument);
}

TEST_F(Errors, AVectorOfAnotherContextIsRefused) {
  const command_queue other{context(q.device())};
  EXPECT_ERROR(vl::reduce(in, other), errc::invalid_argument, "context");
}

TEST_F(Errors, TheDeviceJudgesACountThatDependsOnTheData) {
  EXPECT_OK(vl::copy_if(in, subrange(out.begin(), out.begin() + 3), _1 > 5));

  const auto end = vl::copy_if(in, subrange(out.begin(), out.begin() + 3), _1 > 4);
  const auto sum = vl::reduce(out.begin(), end);
  EXPECT_ERROR(sum, errc::out_of_range, "copy_if");
  EXPECT_ERROR(end, errc::out_of_range, "copy_if");
  EXPECT_ERROR(to_host(out), errc::out_of_range, "copy_if");
  EXPECT_ERROR(q.finish(), errc::out_of_range, "copy_if");
  EXPECT_SAME(download(out.begin() + 3, out.end()), std::vector<int>(5, -1));
}

TEST_F(Errors, ADeviceFailureReachesWorkEnqueuedBeforeItWasKnown) {
  vector<int> copied(8, 0, q);
  hold held(q);
  vl::copy_if(in, subrange(out.begin(), out.begin() + 3), _1 > 4);
  vl::copy(out, copied);
  const auto sum = vl::reduce(copied);
  const auto unrelated = vl::reduce(in);
  held.release();
  EXPECT_ERROR(sum, errc::out_of_range, "copy_if");
  EXPECT_EQ(value_of(unrelated), 36);
}

TEST_F(Errors, TheDeviceJudgesAPendingSize) {
  vector<int> small(2, 0, q);
  EXPECT_OK(vl::copy(out.begin(), vl::copy_if(in, out, _1 > 6), small.begin()));
  EXPECT_SAME(download(small), {7, 8});
  EXPECT_ERROR(vl::copy(out.begin(), vl::copy_if(in, out, _1 > 5), small.begin()), errc::out_of_range);
  EXPECT_ERROR(vl::read(vl::copy_if(in, out, _1 > 0)), errc::out_of_range);
}

TEST_F(Errors, OnlyReadersOfTheMarkedIntervalFail) {
  refuse_middle();
  EXPECT_EQ(value_of(vl::reduce(out.begin(), out.begin() + 2)), -2);
  EXPECT_EQ(value_of(vl::reduce(out.begin() + 6, out.end())), -2);
  EXPECT_ERROR(vl::reduce(out.begin(), out.begin() + 3), errc::build_failure, "undeclared_name");
  EXPECT_ERROR(vl::read(out.begin() + 5), errc::build_failure);
}

TEST_F(Errors, AFailureTravelsThroughOutputsFuturesAndViews) {
  refuse_middle();
  vector<int> copied(8, 0, q);
  vl::copy(out, copied);
  EXPECT_ERROR(to_host(copied), errc::build_failure, "transform");

  vector<int> shifted(8, 0, q);
  vl::transform(in, shifted, _1 + vl::reduce(copied));
  EXPECT_ERROR(to_host(shifted), errc::build_failure, "transform");

  const auto look_up = [table = out.view()](auto i) { return table[i - 1]; };
  EXPECT_ERROR(vl::transform(in, shifted, look_up), errc::build_failure);
}

TEST_F(Errors, AWriteThatCoversTheMarkClearsIt) {
  refuse_middle();
  vl::fill(out.begin(), out.begin() + 5, 0);
  EXPECT_ERROR(to_host(out), errc::build_failure);
  vl::fill(out.begin() + 2, out.begin() + 6, 3);
  EXPECT_SAME(download(out), {0, 0, 3, 3, 3, 3, -1, -1});
}

TEST_F(Errors, ClearErrorShowsThatARefusalChangedNothing) {
  refuse_middle();
  EXPECT_ERROR(out, errc::build_failure);
  out.clear_error();
  EXPECT_OK(out);
  EXPECT_SAME(download(out), std::vector<int>(8, -1));
}

TEST_F(Errors, FinishGivesTheFirstFailureOnce) {
  vector<int> small(2, 0, q);
  vl::copy(in, small);
  refuse_middle();
  EXPECT_ERROR(q.finish(), errc::out_of_range);
  EXPECT_OK(q.finish());
}

}  // namespace
}  // namespace volley::test
