#include "support/support.hpp"

namespace volley::test {
namespace {

using floats = std::vector<float>;

constexpr const char* own_source = R"(
kernel void scale(global const float* in, global float* out, float factor) {
  out[get_global_id(0)] = in[get_global_id(0)] * factor;
}
kernel void add(global float* data, global const float* term) { data[get_global_id(0)] += *term; }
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
