#include <boost/compute/algorithm/copy.hpp>
#include <boost/compute/algorithm/fill.hpp>
#include <boost/compute/container/vector.hpp>
#include <volley/interop/compute.hpp>

#include "support/support.hpp"

namespace volley::test {
namespace {

namespace compute = boost::compute;

class Compute : public testing::Test {
 protected:
  using ints = std::vector<int>;

  ints contents(const compute::vector<int>& elements) {
    ints host(elements.size());
    compute::copy(elements.begin(), elements.end(), host.begin(), queue);
    return host;
  }

  const compute::device chosen{default_device().native()};
  const compute::context home{chosen};
  compute::command_queue queue{home, chosen};
  const ints given{5, -1, 4, -2, 3};
  compute::vector<int> numbers{given.begin(), given.end(), queue};
};

TEST_F(Compute, CallsOfBothLibrariesAlternateOnOneQueueWithNoCopy) {
  compute::vector<int> kept(5, home);
  compute::fill(kept.begin(), kept.end(), 9, queue);
  const auto end = vl::copy_if(numbers.begin() + 1, numbers.end(), kept.begin() + 1, _1 > 0, queue);
  vl::sort(kept.begin() + 1, end, queue);
  EXPECT_SAME(contents(kept), ints{9, 3, 4, 9, 9});
  EXPECT_TRUE(*end.get() == kept.begin() + 3);
  EXPECT_EQ(value_of(vl::reduce(kept, queue)), 34);
  EXPECT_EQ(value_of(vl::reduce(compute::vector<int>(home), queue)), 0);
  EXPECT_EQ(adopt<int>(kept.get_buffer().get(), 5, adopt(queue.get())).native(), kept.get_buffer().get());
}

TEST_F(Compute, OrderAndFailuresFollowABufferFromCallToCall) {
  const compute::command_queue second(home, chosen);
  hold gate(adopt(queue.get()));
  vl::fill(numbers, 2, queue);
  const auto read = to_host(numbers, second);
  EXPECT_FALSE(read.wait_for(std::chrono::milliseconds(20)));
  gate.release();
  EXPECT_SAME(value_of(read), ints(5, 2));
  EXPECT_ERROR(vl::copy(ints(6), numbers, queue), errc::out_of_range);
  EXPECT_ERROR(to_host(numbers, second), errc::out_of_range);
}

TEST_F(Compute, RefusesEndsOfTwoVectorsAndAQueueOfAnotherContext) {
  const compute::vector<int> other(5, home);
  EXPECT_ERROR(to_host(numbers.begin(), other.end(), queue), errc::invalid_argument, "one range");
  EXPECT_ERROR(to_host(numbers, command_queue(default_queue().context())), errc::invalid_argument, "context");
}

TEST_F(Compute, WithoutAQueueItsDefaultQueueServes) {
  const compute::vector<int> usual(given.begin(), given.end());
  EXPECT_SAME(download(usual), given);
}

TEST_F(Compute, TakesVolleysStorageBack) {
  vector<int> own(5, uninitialized, queue);
  compute::command_queue shared = to_compute(own.queue());
  EXPECT_EQ(shared.get(), queue.get());
  const auto [first, last] = to_compute(own);
  vl::fill(own, 1);
  compute::fill(first + 3, last, 2, shared);
  EXPECT_SAME(download(own), ints{1, 1, 1, 2, 2});
}

}  // namespace
}  // namespace volley::test
