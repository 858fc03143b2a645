#include <numeric>

#include "support/support.hpp"

namespace volley::test {
namespace {

using floats = std::vector<float>;

constexpr const char* own_source = R"(
kernel void scale(global const float* in, global float* out, float factor) {
  out[get_global_id(0)] = in[get_global_id(0)] * factor;
}
kernel void add(global float* data, global const float* term) { data[get_global_id(0)] += *term; }
kernel void sum(global const float* a, global const float* b, global float* out) {
  out[get_global_id(0)] = a[get_global_id(0)] + b[get_global_id(0)];
}
kernel __attribute__((reqd_work_group_size(2, 1, 1))) void swap_pairs(global float* data, local float* pair) {
  pair[get_local_id(0)] = data[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = pair[1 - get_local_id(0)];
})";

const kernel scale(own_source, "scale");
const kernel add(own_source, "add");
const kernel swap_pairs(own_source, "swap_pairs");

TEST(Launch, JoinsAChainAcrossQueuesWithoutWaiting) {
  const command_queue first(default_queue().context());
  const command_queue second(first.context(), {.out_of_order = true});
  vector<float> a({1, 2, 3, 4}, first);
  vector<float> b(4, second);
  hold gate(first);
  vl::launch(scale, grid{4}, in(a), out(a), 10.0F, first);
  const auto last = vl::launch(scale, grid{a.size()}.in_groups_of(2), in(a), out(b), 2.0F, second);
  vl::launch(add, grid{4}, inout(b), in(vl::reduce(a)));
  EXPECT_FALSE(last.ready());
  gate.release();
  EXPECT_SAME(download(b), floats{120, 140, 160, 180});
}

TEST(Launch, TakesLocalMemoryAndTheRequiredGroupSize) {
  vector<float> a{1, 2, 3, 4};
  EXPECT_OK(vl::launch(swap_pairs, grid{4}, inout(a), local<float>(2)));
  EXPECT_ERROR(vl::launch(swap_pairs, grid{4}.in_groups_of(4), in(a), local<float>(4)), errc::invalid_argument,
               "required size of 2");
  EXPECT_ERROR(vl::launch(swap_pairs, grid{4}, in(a), local<float>(SIZE_MAX)), errc::out_of_resources, "local memory");
  EXPECT_SAME(download(a), floats{2, 1, 4, 3});
}

TEST(Launch, ServesPartsOfVectorsAndHostRanges) {
  vector<float> a{1, 2, 3, 4, 5};
  floats host{7, 8};
  EXPECT_OK(vl::launch(scale, grid{2}, in(host), out(subrange(a.begin() + 1, a.begin() + 4)), 2.0F));
  EXPECT_SAME(download(a), floats{1, 14, 16, 4, 5});
  EXPECT_OK(vl::launch(add, grid{2}, inout(host), in(subrange(a.begin() + 4, a.end()))));
  EXPECT_SAME(host, floats{12, 13});
}

/// A vector of four blocks that each suit a sub-buffer, and what it should hold.
class LaunchParts : public testing::Test {
 protected:
  LaunchParts() {
    std::iota(expected.begin(), expected.end(), 0.0F);
    data = vector<float>(expected);
  }

  static std::ptrdiff_t aligned_floats() {
    cl_uint bits = 0;
    clGetDeviceInfo(default_device().native(), CL_DEVICE_MEM_BASE_ADDR_ALIGN, sizeof bits, &bits, nullptr);
    return bits / 32;
  }

  auto part(std::ptrdiff_t first, std::ptrdiff_t size) {
    return subrange(data.begin() + first, data.begin() + first + size);
  }

  /// Sums the stretches at `a` and `b` into the one at `to`, on both sides. Gives whether any was copied.
  bool copies(std::ptrdiff_t a, std::ptrdiff_t b, std::ptrdiff_t to, std::ptrdiff_t size) {
    const auto done = vl::launch(sum_, grid{size}, in(part(a, size)), in(part(b, size)), out(part(to, size)));
    const floats old = expected;
    std::transform(old.begin() + a, old.begin() + a + size, old.begin() + b, expected.begin() + to, std::plus<>());
    EXPECT_OK(done);
    EXPECT_SAME(download(data), expected);
    return done.report().scratch_bytes != 0;
  }

  const std::ptrdiff_t block = aligned_floats();
  floats expected = floats(4 * static_cast<std::size_t>(block));
  vector<float> data;

 private:
  kernel sum_{own_source, "sum"};
};

TEST_F(LaunchParts, AreNotCopiedIfAligned) {
  EXPECT_FALSE(copies(block, 2 * block, 3 * block, block));
  EXPECT_FALSE(copies(0, block, 2 * block, block));
  EXPECT_FALSE(copies(block, 2 * block, 0, block));
  EXPECT_FALSE(copies(0, 2 * block, 0, block));
  EXPECT_FALSE(copies(block, block, 3 * block, 5));
  EXPECT_TRUE(copies(block + 1, 0, 3 * block, block));
}

TEST_F(LaunchParts, AreCopiedIfTheyOverlapAndOneIsWritten) {
  EXPECT_TRUE(copies(0, 0, block, 2 * block));
  EXPECT_TRUE(copies(block, block, 0, 2 * block));
  EXPECT_TRUE(copies(block, block, 2 * block, 2 * block));
  EXPECT_TRUE(copies(block, 0, block, block));
  vector<float> apart(2 * static_cast<std::size_t>(block));
  const auto read_twice =
      vl::launch(kernel(own_source, "sum"), grid{apart.size()}, in(data), in(part(block, 2 * block)), out(apart));
  EXPECT_EQ(read_twice.report().scratch_bytes, 0U);
  EXPECT_EQ(value_of(vl::read(apart.end() - 1)), expected.end()[-2 * block - 1] + expected.end()[-block - 1]);
}

TEST_F(LaunchParts, MoveWithTheRangeAlsoInAChainAndBehindAnEvent) {
  const command_queue queue(default_queue().context());
  const auto increase = [&](std::ptrdiff_t first) {
    vl::launch(add, grid{block}, inout(part(first, block)), in(vector<float>{0.5F}), queue);
    std::for_each_n(expected.begin() + first, block, [](float& each) { each += 0.5F; });
  };
  hold gate(queue);
  for (const int which : {1, 3, 2, 1}) increase(which * block);
  gate.release();
  const auto chain = record([&] {
    vector<float> between(data.size());
    vl::launch(scale, grid{block}, in(part(block, block)), out(subrange(between.end() - block, between.end())), 2.0F);
    vl::copy(between.end() - block, between.end(), data.begin() + block);
  });
  EXPECT_OK(chain.repeat(2));
  std::for_each_n(expected.begin() + block, block, [](float& each) { each *= 4; });
  EXPECT_SAME(download(data), expected);
}

TEST_F(LaunchParts, MayLieInAnAdoptedSubBuffer) {
  const auto bytes = static_cast<std::size_t>(block) * sizeof(float);
  const cl_buffer_region region{bytes, 2 * bytes};
  cl_mem inner = clCreateSubBuffer(data.native(), 0, CL_BUFFER_CREATE_TYPE_REGION, &region, nullptr);
  vector<float> adopted = adopt<float>(inner, 2 * static_cast<std::size_t>(block), default_queue());
  const auto last = subrange(adopted.begin() + block, adopted.end());
  EXPECT_OK(vl::launch(add, grid{block}, inout(last), in(vector<float>{0.5F})));
  clReleaseMemObject(inner);
  std::for_each_n(expected.begin() + 2 * block, block, [](float& each) { each += 0.5F; });
  EXPECT_SAME(download(data), expected);
}

TEST(Launch, RefusesArgumentsThatTheKernelDoesNotTake) {
  vector<float> a{1, 2, 3};
  const auto invalid = errc::invalid_argument;
  EXPECT_ERROR(vl::launch(scale, grid{3}, in(a), in(a)), invalid, "takes 3 arguments, not 2");
  EXPECT_ERROR(vl::launch(scale, grid{3}), invalid, "takes 3 arguments, not 0");
  EXPECT_ERROR(vl::launch(scale, grid{3}, in(a), in(a), 2), invalid, "(float factor) is given a value of another type");
  EXPECT_ERROR(vl::launch(scale, grid{3}, in(a), in(a), 2.0), invalid, "another type");
  EXPECT_ERROR(vl::launch(scale, grid{3}, in(a), std::uint64_t{8}, 2.0F), invalid, "parameter 2");
  EXPECT_ERROR(vl::launch(scale, grid{3}, in(a), in(a), in(a)), invalid, "takes a value");
  EXPECT_ERROR(vl::launch(scale, grid{-1}, in(a), in(a), 2.0F), invalid, "negative");
  EXPECT_ERROR(vl::launch(scale, grid{3}.in_groups_of(2), in(a), in(a), 2.0F), invalid, "do not divide");
  EXPECT_ERROR(vl::launch(kernel(own_source, "scales"), grid{3}), invalid, "\"scales\": the source has no kernel");
  const vector<float> abroad(3, uninitialized, command_queue(context(default_device())));
  EXPECT_ERROR(vl::launch(scale, grid{3}, in(a), in(abroad), 2.0F), invalid, "another context");
  EXPECT_OK(vl::launch(scale, grid{0}, in(vector<float>()), out(a), 2.0F));
  EXPECT_SAME(download(a), floats{1, 2, 3});
  default_queue().finish();
}

TEST(Launch, AFailureFollowsTheData) {
  const command_queue queue(default_queue().context());
  vector<float> a({1, 2}, queue);
  vector<float> b(2, queue);
  vector<float> c(2, queue);
  const kernel broken("kernel void broken(global float* out) { *out = no_such_name; }", "broken");
  EXPECT_ERROR(vl::launch(broken, grid{1}, out(b)), errc::build_failure, "no_such_name");
  EXPECT_ERROR(vl::launch(scale, grid{2}, in(b), out(c), 2.0F), errc::build_failure, "broken");
  EXPECT_ERROR(vl::launch(add, grid{2}, inout(c), in(a)), errc::build_failure);
  EXPECT_ERROR(queue.finish(), errc::build_failure);
  EXPECT_OK(vl::launch(scale, grid{1}, in(a), out(subrange(c.begin() + 1, c.end())), 3.0F));
  EXPECT_ERROR(c, errc::build_failure);
  EXPECT_OK(vl::launch(scale, grid{2}, in(a), out(c), 3.0F));
  EXPECT_SAME(download(c), floats{3, 6});
}

}  // namespace
}  // namespace volley::test
