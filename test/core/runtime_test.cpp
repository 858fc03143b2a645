// Devices, contexts, queues and the program cache.
#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <thread>
#include <vector>

#include "runtime/quirks.hpp"
#include "support/interposer.hpp"
#include "support/process.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

TEST(Runtime, TheDefaultDeviceIsListed) {
  const command_queue q = default_queue();
  ASSERT_OK(q);
  EXPECT_NE(q.device().name(), "");
  EXPECT_TRUE(std::ranges::any_of(devices(), [&](const device& d) { return d.native() == q.device().native(); }));
  EXPECT_EQ(default_queue().native(), q.native());
}

TEST(Runtime, AQueueHasTheRequestedProperties) {
  const context ctx(default_queue().device());
  const command_queue q(ctx, {.out_of_order = true, .profiling = true});
  ASSERT_OK(q);
  cl_command_queue_properties properties = 0;
  ASSERT_EQ(clGetCommandQueueInfo(q.native(), CL_QUEUE_PROPERTIES, sizeof properties, &properties, nullptr),
            CL_SUCCESS);
  const detail::device_facts& device = detail::facts_of(ctx.device().native());
  const bool may_reorder = device.has_out_of_order_queues && !detail::crashes_out_of_order(device);
  EXPECT_EQ(properties, (may_reorder ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0) | CL_QUEUE_PROFILING_ENABLE);
  EXPECT_EQ(q.context().native(), ctx.native());
}

TEST(Runtime, ACallWithoutAQueueUsesThatOfItsFirstContainer) {
  const command_queue q(default_queue().context());
  vector<int> v(100, 1, q);
  const auto filled = vl::fill(v, 2);
  ASSERT_OK(filled);
  cl_command_queue used = nullptr;
  ASSERT_EQ(clGetEventInfo(filled.event(), CL_EVENT_COMMAND_QUEUE, sizeof(cl_command_queue), static_cast<void*>(&used),
                           nullptr),
            CL_SUCCESS);
  EXPECT_EQ(used, q.native());
}

TEST(Runtime, TheEnvironmentPicksADeviceByPartOfItsName) {
  in_fresh_process([] {
    const device last = devices().back();
    setenv("VOLLEY_DEVICE", std::string(last.name()).substr(1).c_str(), 1);
    EXPECT_EQ(default_queue().device().name(), last.name());
  });
}

TEST(Runtime, AnUnknownDeviceNameIsQuoted) {
  in_fresh_process([] {
    setenv("VOLLEY_DEVICE", "abacus", 1);
    EXPECT_ERROR(default_queue(), errc::no_device, "abacus");
  });
}

TEST(Runtime, WithoutADeviceAWholeChainGivesNoDevice) {
  in_fresh_process([] {
    const hook<clGetPlatformIDs> no_platforms([](const auto&, cl_uint, cl_platform_id*, cl_uint* count) {
      if (count) *count = 0;
      return -1001;  // CL_PLATFORM_NOT_FOUND_KHR
    });
    EXPECT_TRUE(devices().empty());
    const command_queue q = default_queue();
    EXPECT_ERROR(q, errc::no_device, "OpenCL");

    vector<int> v(std::vector{3, 1, 2}, q);
    EXPECT_ERROR(v, errc::no_device);
    EXPECT_EQ(v.size(), 0U);
    const auto end = vl::copy_if(v, v, _1 > 1, q);
    vl::sort(v.begin(), end, q);
    EXPECT_ERROR(to_host(v.begin(), end, q), errc::no_device);
    EXPECT_ERROR(vl::reduce(views::iota(0, 10)), errc::no_device);
    EXPECT_ERROR(q.finish(), errc::no_device);
  });
}

TEST(ProgramCache, NewConstantsAndSizesBuildNothing) {
  vector<int> v(1100, 0);
  ASSERT_OK(vl::transform(v, v, _1 * 2 - 7));
  vl::fill(v, 0);

  const call_counter<clBuildProgram> builds;
  int expected = 0;
  for (int k = 0; k < 100; ++k) {
    vl::transform(v.begin(), v.begin() + 1000 + k, v.begin(), _1 * -1 - k);
    expected = expected * -1 - k;
  }
  EXPECT_EQ(download(v).front(), expected);
  EXPECT_EQ(builds.count(), 0);
}

TEST(ProgramCache, ThreadsThatNeedTheSameKernelBuildItOnce) {
  const command_queue q{context(default_queue().device())};
  vector<int> warm(100, 1, q);
  ASSERT_OK(q.finish());

  const call_counter<clBuildProgram> builds;
  std::vector<std::jthread> threads;
  threads.reserve(4);
  for (int t = 0; t < 4; ++t) {
    threads.emplace_back([&q, t] {
      vector<int> v(100, t, q);
      vl::transform(v, v, (_1 ^ 1) << 1, q);
      EXPECT_SAME(download(v), std::vector<int>(100, (t ^ 1) << 1));
    });
  }
  threads.clear();
  EXPECT_EQ(builds.count(), 1);
}

}  // namespace
}  // namespace volley::test
