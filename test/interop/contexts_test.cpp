#include <atomic>
#include <chrono>
#include <numeric>
#include <thread>

#include "support/support.hpp"

namespace volley::test {
namespace {

using ints = std::vector<int>;

const command_queue& abroad() {
  static const command_queue queue{context(default_device())};
  return queue;
}

TEST(AcrossContexts, ACopyFollowsEarlierWorkOnBothSides) {
  const command_queue home(default_queue().context());
  vector<int> from(5, home);
  vector<int> to(6, abroad());
  hold gate(home);
  vl::fill(from, 7);
  vl::fill(to, 1);
  const std::jthread opener([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    gate.release();
  });
  EXPECT_EQ(value_of(vl::copy(from.begin() + 2, from.end(), to.begin() + 1)) - to.begin(), 4);
  EXPECT_SAME(download(to), ints{1, 7, 7, 7, 1, 1});
}

TEST(AcrossContexts, TakesAPendingSizeAndEitherQueue) {
  const vector<int> numbers{1, -2, 3, -4};
  vector<int> kept(4);
  const auto end = vl::copy_if(numbers, kept.begin(), _1 > 0);
  vector<int> to(2, abroad());
  EXPECT_OK(vl::copy(kept.begin(), end, to.begin(), abroad()));
  EXPECT_SAME(download(to), ints{1, 3});
}

TEST(AcrossContexts, ALongVectorGoesInPieces) {
  ints numbers((std::size_t{4} << 20) + 3);
  std::iota(numbers.begin(), numbers.end(), 0);
  const vector<int> from(numbers);
  EXPECT_TRUE(download(vector<int>(from, abroad())) == numbers);
}

TEST(AcrossContexts, AFailureCrossesToo) {
  const command_queue home(default_queue().context());
  const command_queue away(abroad().context());
  vector<int> from({1, 2, 3}, home);
  vector<int> to({8, 9}, away);
  auto refused = vl::copy(from, to);
  EXPECT_ERROR(refused, errc::out_of_range);
  EXPECT_ERROR(to, errc::out_of_range);
  refused.or_else([&](const error& /*why*/) { return refused; });
  EXPECT_SAME(download(to), ints{8, 9});
  EXPECT_OK(home.finish());
  EXPECT_OK(away.finish());

  vl::copy(ints(4), from);
  EXPECT_ERROR(vl::copy(from.begin(), from.begin() + 2, to), errc::out_of_range, "4");
  EXPECT_ERROR(to, errc::out_of_range, "4");
}

TEST(Adoption, OneBufferHasOneHistory) {
  const command_queue first(default_queue().context());
  const command_queue second(first.context());
  cl_mem buffer = clCreateBuffer(first.context().native(), CL_MEM_READ_WRITE, 3 * sizeof(int), nullptr, nullptr);
  vector<int> own(3, first);
  for (cl_mem handle : {buffer, own.native()}) {
    hold gate(first);
    vl::fill(adopt<int>(handle, 3, first), 5);
    const auto read = to_host(adopt<int>(handle, 3, second));
    EXPECT_FALSE(read.wait_for(std::chrono::milliseconds(20)));
    gate.release();
    EXPECT_SAME(value_of(read), ints(3, 5));
    vl::copy(ints(4), adopt<int>(handle, 3, first));
    EXPECT_ERROR(adopt<int>(handle, 3, second), errc::out_of_range);
  }
  EXPECT_ERROR(own, errc::out_of_range);

  static std::atomic<bool> freed;
  freed = false;
  clSetMemObjectDestructorCallback(buffer, [](cl_mem, void*) { freed = true; }, nullptr);
  clReleaseMemObject(buffer);
  for (int tries = 0; tries < 2000 && !freed; ++tries) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  EXPECT_TRUE(freed) << "the library keeps the user's buffer alive";
}

TEST(Adoption, AnImagesBufferKeepsItsFailures) {
  const command_queue q(default_queue().context());
  image2d<int> picture({.width = 2, .height = 2}, q);
  EXPECT_ERROR(vl::copy(vector<int>(5, q), picture), errc::out_of_range);
  EXPECT_ERROR(to_host(adopt<int>(picture.native(), 4, q)), errc::out_of_range);
}

TEST(Adoption, OneQueueHasOneState) { EXPECT_TRUE(adopt(abroad().native()) == abroad()); }

}  // namespace
}  // namespace volley::test
