// What drivers that are not at hand do, by their sources and by public reports.
#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <numeric>
#include <thread>
#include <vector>

#include "posed/posed.hpp"
#include "support/memory.hpp"

namespace volley::test {
namespace {

/// While it lives, launch number `doomed` from 0 does nothing and ends with an error, and the queue goes on.
class late_failure {
 public:
  explicit late_failure(int doomed) : left_(doomed) {}
  [[nodiscard]] bool has_struck() const { return left_ < 0; }

 private:
  std::atomic<int> left_;
  std::atomic<cl_event> failed_ = nullptr;
  hook<clEnqueueNDRangeKernel> launch_{[this](const auto& next, cl_command_queue queue, cl_kernel kernel, cl_uint rank,
                                              auto offset, auto global, auto local, cl_uint number,
                                              const cl_event* waits, cl_event* done) {
    if (left_-- != 0) return next(queue, kernel, rank, offset, global, local, number, waits, done);
    const cl_int status = clEnqueueMarkerWithWaitList(queue, number, waits, done);
    if (done != nullptr) clRetainEvent(failed_ = *done);
    return status;
  }};
  hook<clGetEventInfo> status_{
      [this](const auto& next, cl_event event, cl_event_info what, std::size_t room, void* out, std::size_t* size) {
        const cl_int status = next(event, what, room, out, size);
        if (event == failed_ && what == CL_EVENT_COMMAND_EXECUTION_STATUS && *static_cast<cl_int*>(out) == CL_COMPLETE)
          *static_cast<cl_int*>(out) = CL_INVALID_OPERATION;
        return status;
      }};
  hook<clWaitForEvents> wait_{[this](const auto& next, cl_uint number, const cl_event* events) {
    const cl_int status = next(number, events);
    return *events == failed_ ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : status;
  }};
};

TEST_F(Posed, AmdFailsOneCommandAndRunsTheNext) {
  as_gpu([] {
    // The map, the two launches of a scan in place, and the reduce.
    for (int doomed = 0; doomed < 4; ++doomed) {
      const context own(default_device());
      const command_queue first(own);
      const command_queue second(own, {.out_of_order = doomed == 1});
      vector<word> data(random_values<word>(20'001), first);
      const auto earlier = vl::reduce(data);
      const late_failure failure(doomed);
      vl::transform(data, data, _1 + 1U, first);
      vl::inclusive_scan(data, data, second);
      EXPECT_ERROR(vl::reduce(data, first), errc::device_lost, "failed");
      EXPECT_TRUE(failure.has_struck());
      EXPECT_OK(earlier);
      EXPECT_ERROR(first.finish(), errc::device_lost, "failed");
      EXPECT_ERROR(vl::reduce(data), errc::device_lost, "make a new context");
    }
  });
}

TEST_F(Posed, AmdRefusesAGridOfTwoToTheThirtyTwo) {
  as_gpu([] {
    const hook<clEnqueueNDRangeKernel> limit(
        [](const auto& next, auto queue, auto kernel, auto rank, auto offset, const std::size_t* global, auto... rest) {
          return *global >> 32U != 0 ? CL_INVALID_GLOBAL_WORK_SIZE : next(queue, kernel, rank, offset, global, rest...);
        });
    constexpr std::uint64_t step = 1U << 30U;
    const auto all = views::iota(std::uint64_t{0}, 4 * step + 5);
    vector<std::uint64_t> out(5);
    EXPECT_FIRST_CHOICE(
        vl::scatter_if(all, views::transform(all, _1 >> 30U), views::transform(all, (_1 & (step - 1)) == 3U), out));
    EXPECT_SAME(download(out), {3, step + 3, 2 * step + 3, 3 * step + 3, 4 * step + 3});
  });
}

TEST_F(Posed, AppleRefusesLocalMemoryWhenAKernelIsCreated) {
  as_gpu([] {
    const hook<clCreateKernel> limit(
        [](const auto& next, cl_program program, const char* name, cl_int* status) -> cl_kernel {
          if (source_of(program).find("#define ITEMS 12\n") == std::string::npos) return next(program, name, status);
          *status = CL_INVALID_KERNEL;
          return nullptr;
        });
    words host = random_values<word>(20'001);
    vector<word> out(host.size());
    const auto scanned = vl::inclusive_scan(vector<word>(host), out);
    std::inclusive_scan(host.begin(), host.end(), host.begin());
    EXPECT_SAME(download(out), host);
    EXPECT_EQ(scanned.report().strategy, "single-pass scan (portable kernels, smaller tile)");
  });
}

TEST_F(Posed, IntelFindsAShortageOfMemoryAtLaunch) {
  as_gpu([] {
    const fact_pose vendor(CL_DEVICE_VENDOR_ID, cl_uint{0x8086});
    words host = random_values<word>(100'001);
    vector<word> data(host);
    const std::size_t room = host.size() * sizeof(word) * 7 / 4;
    const hook<clEnqueueNDRangeKernel> shortage([&](const auto& next, auto... arguments) {
      return default_queue().context().memory_stats().in_use > room ? CL_OUT_OF_RESOURCES : next(arguments...);
    });
    const auto sorted = vl::sort(data);
    std::ranges::sort(host);
    EXPECT_SAME(download(data), host);
    EXPECT_TRUE(sorted.report().strategy.ends_with("slices merged in place (portable kernels)"))
        << sorted.report().strategy;
    EXPECT_EQ(sorted.report().strategy.find("smaller"), std::string::npos) << "a kernel was blamed";
  });
}

TEST_F(Posed, AWatchdogGetsLeftFoldsInShortLaunches) {
  as_gpu([] {
    const std::vector<float> reals = random_values<float>(1'000'003);
    vector<float> data(reals);
    const call_counter<clEnqueueNDRangeKernel> launches;
    EXPECT_EQ(value_of(vl::accumulate(data, 0.5F)), std::accumulate(reals.begin(), reals.end(), 0.5F));
    EXPECT_EQ(launches.count(), 4);

    std::vector<float> sums(reals.size());
    std::partial_sum(reals.begin(), reals.end(), sums.begin(), std::minus<>());
    EXPECT_OK(vl::partial_sum(data, data, std::minus<>()));
    EXPECT_SAME(download(data), sums);
    EXPECT_EQ(launches.count(), 8);

    words host = random_values<word>(10'001);
    const vector<word> first(host);
    std::ranges::reverse(host);
    const auto same = [](auto a, auto b) { return a == b; };
    EXPECT_TRUE(value_of(vl::is_permutation(first, vector<word>(host), same)));
    EXPECT_GE(launches.count(), 12);
    ++host.back();
    EXPECT_FALSE(value_of(vl::is_permutation(first, vector<word>(host), same)));
  });
}

// With groups of one, every kernel is the last resort.
TEST_F(Posed, AWatchdogGetsLastResortsInShortLaunches) {
  in_fresh_process([] {
    const device_pose pose({.compute_units = 64});
    const hook<clBuildProgram> refusal([](const auto& next, cl_program program, auto... rest) {
      return source_of(program).find("#define GROUP 1\n") == std::string::npos ? CL_OUT_OF_RESOURCES
                                                                               : next(program, rest...);
    });
    const words host = random_values<word>(5'000'011);
    const vector<word> in(host);
    vector<word> out(host.size());
    words expected(host.size());
    const auto expect_sliced = [](const std::string& strategy) {
      EXPECT_NE(strategy.find("in slices"), std::string::npos) << strategy;
    };

    expect_sliced(strategy_within(512, [&] { return vl::inclusive_scan(in, out); }));
    std::inclusive_scan(host.begin(), host.end(), expected.begin());
    EXPECT_SAME(download(out), expected);

    expect_sliced(strategy_within(768, [&] { return vl::copy_if(in, out, _1 % 3U == 0U); }));
    std::ranges::copy_if(host, expected.begin(), [](word x) { return x % 3 == 0; });
    EXPECT_SAME(download(out), expected);

    // Rather than a launch that would reset the display.
    const spare_memory none(0);
    EXPECT_ERROR(vl::inclusive_scan(in, out), errc::out_of_memory, "memory limit");
  });
}

/// Counts the bytes that the driver moves, from or to the user's memory and elsewhere.
class traffic {
 public:
  explicit traffic(const words& user) : user_(user) {}

  std::size_t direct = 0;
  std::size_t staged = 0;

 private:
  struct counting {
    cl_int operator()(const auto& next, auto queue, auto buffer, auto blocks, auto offset, std::size_t bytes, auto* at,
                      auto... rest) const {
      const std::less<const void*> before;
      const bool is_users = !before(at, of->user_.data()) && before(at, of->user_.data() + of->user_.size());
      (is_users ? of->direct : of->staged) += bytes;
      return next(queue, buffer, blocks, offset, bytes, at, rest...);
    }
    traffic* of;
  };

  const words& user_;
  hook<clEnqueueWriteBuffer> up_{counting{this}};
  hook<clEnqueueReadBuffer> down_{counting{this}};
};

TEST_F(Posed, SharedMemoryIsCopiedOnce) {
  as_gpu([] {
    const fact_pose unified(CL_DEVICE_HOST_UNIFIED_MEMORY, cl_bool{CL_TRUE});
    words host = random_values<word>(100'001);
    words expected = host;
    vector<word> data(host.size());
    const command_queue other(default_queue().context());
    const traffic moved(host);
    EXPECT_OK(vl::transform(host, host, _1 + 1U));
    {
      // None of these waits, and each follows the one before through the host's memory.
      cl_event gate = clCreateUserEvent(default_queue().context().native(), nullptr);
      clEnqueueBarrierWithWaitList(default_queue().native(), 1, &gate, nullptr);
      vl::copy(borrow(host), data);
      vl::transform(data, data, _1 + 1U);
      vl::copy(data, borrow(host));
      vl::transform(borrow(host), borrow(host), _1 + 1U, other);
      clSetUserEventStatus(gate, CL_COMPLETE);
      clReleaseEvent(gate);
    }
    EXPECT_OK(vl::copy(host, data));
    for (word& each : expected) each += 3;
    EXPECT_SAME(host, expected);
    EXPECT_EQ(moved.direct + moved.staged, 7 * host.size() * sizeof(word));
    EXPECT_EQ(moved.staged, 0U);
  });
}

TEST_F(Posed, OclgrindBuildsOnOneThread) {
  in_fresh_process([] {
    const fact_pose name(CL_DEVICE_NAME, "Oclgrind Simulator");
    vector<word> data(random_values<word>(999));
    std::atomic<int> builds = 0;
    const hook<clBuildProgram> check([&, own = std::this_thread::get_id()](const auto& next, auto... arguments) {
      EXPECT_EQ(std::this_thread::get_id(), own);
      ++builds;
      return next(arguments...);
    });
    const auto chain = record([&] {
      vl::inclusive_scan(data, data);
      vl::sort(data);
    });
    EXPECT_GE(builds, 2);
  });
}

TEST_F(Posed, TheEmbeddedProfileWithoutLongIsRefused) {
  as_gpu([] {
    const fact_pose profile(CL_DEVICE_PROFILE, "EMBEDDED_PROFILE");
    EXPECT_ERROR(vl::reduce(views::iota(0, 9)), errc::unsupported, "no 64-bit integers");
  });
}

void expect_constants_fit(std::size_t room) {
  const fact_pose limit(CL_DEVICE_MAX_PARAMETER_SIZE, room);
  std::map<cl_kernel, std::map<cl_uint, std::size_t>> sizes;
  const hook<clSetKernelArg> refusal(
      [&](const auto& next, cl_kernel kernel, cl_uint position, std::size_t bytes, const void* value) {
        sizes[kernel][position] = bytes;
        std::size_t all = 0;
        for (const auto& [at, each] : sizes[kernel]) all += each;
        return all > room || position >= room / 8 ? CL_OUT_OF_RESOURCES : next(kernel, position, bytes, value);
      });
  // Their bytes would fit, but not their number.
  const auto summed = [](auto x) {
    auto sum = x;
    for (int constant = 0; constant < 150; ++constant) sum = sum + (x ^ static_cast<std::uint8_t>(constant));
    return sum;
  };
  words host = random_values<word>(3'001);
  vector<word> data(host);
  EXPECT_FIRST_CHOICE(vl::transform(data, data, summed));
  vector<word> values = data.clone();
  EXPECT_FIRST_CHOICE(vl::sort_by_key(data, values));
  std::ranges::transform(host, host.begin(), summed);
  std::ranges::sort(host);
  EXPECT_SAME(download(values), host);
}

TEST_F(Posed, TheEmbeddedProfileHasLittleRoomForArguments) {
  as_gpu([] {
    const fact_pose profile(CL_DEVICE_PROFILE, "EMBEDDED_PROFILE");
    const fact_pose extensions(CL_DEVICE_EXTENSIONS, extensions_without("subgroup") + "cles_khr_int64");
    expect_constants_fit(256);
  });
}

TEST_F(Posed, ArgumentsAreLimitedInNumberToo) {
  as_gpu([] { expect_constants_fit(1024); });
}

TEST_F(Posed, SubnormalsThatAreFlushedStillCompareAsOnTheHost) {
  in_fresh_process([] {
    const fact_pose floats(CL_DEVICE_SINGLE_FP_CONFIG, cl_device_fp_config{CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN});
    const hook<clBuildProgram> flushing(
        [](const auto& next, auto program, auto number, auto devices, const char* options, auto... rest) {
          return next(program, number, devices, (std::string(options) + " -cl-denorms-are-zero").c_str(), rest...);
        });
    std::vector<float> host;
    for (const word bits : random_values<word>(2'001)) host.push_back(std::bit_cast<float>(bits & 0x8000'00FFU));
    host.insert(host.end(), {1.0F, -std::numeric_limits<float>::infinity(), -0.0F, 0.0F});
    const vector<float> in(host);
    const float tiny = std::bit_cast<float>(7U);
    EXPECT_EQ(value_of(vl::count(in, tiny)), static_cast<std::size_t>(std::ranges::count(host, tiny)));
    EXPECT_EQ(value_of(vl::count_if(in, _1 > -tiny)),
              static_cast<std::size_t>(std::ranges::count_if(host, [&](float x) { return x > -tiny; })));
    EXPECT_EQ(
        value_of(vl::reduce(subrange(in.begin(), in.end() - 4), 0.0F, [](auto a, auto b) { return vl::max(a, b); })),
        *std::max_element(host.begin(), host.end() - 4));
    const vector<float> nans(3, std::numeric_limits<float>::quiet_NaN());
    EXPECT_EQ(value_of(vl::count_if(nans, _1 != _1 && !(_1 >= _1))), 3U);

    // The radix sort, and one by comparisons.
    std::ranges::stable_sort(host);
    vector<float> by_bits = in.clone();
    vector<float> compared = in.clone();
    vl::sort(by_bits);
    vl::sort(compared, [](auto a, auto b) { return !(b <= a); });
    EXPECT_SAME(download(by_bits), host);
    EXPECT_SAME(download(compared), host);
    EXPECT_EQ(value_of(vl::lower_bound(by_bits, tiny)) - by_bits.begin(),
              std::ranges::lower_bound(host, tiny) - host.begin());
  });
}

}  // namespace
}  // namespace volley::test
