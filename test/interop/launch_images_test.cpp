// The user's kernels over grids of several axes, with images and samplers.
#include "image/image_support.hpp"
#include "support/memory.hpp"

namespace volley::test {
namespace {

constexpr const char* image_source = R"(
#define X (int)get_global_id(0)
#define Y (int)get_global_id(1)
#define Z (int)get_global_id(2)
constant sampler_t exact = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

kernel void positions(global int* out) {
  out[(Z * get_global_size(1) + Y) * get_global_size(0) + X] = 100 * Z + 10 * Y + X;
}
#define GROUP_SHAPE (int)(get_work_dim() * 1000 + get_local_size(2) * 100 + get_local_size(1) * 10 + get_local_size(0))
kernel void group_shape(global int* out) { if (X + Y + Z == 0) *out = GROUP_SHAPE; }
kernel __attribute__((reqd_work_group_size(3, 2, 1))) void fixed_shape(global int* out) {
  if (X + Y + Z == 0) *out = GROUP_SHAPE;
}
kernel void mirror(read_only image2d_t from, write_only image2d_t to) {
  write_imagei(to, (int2)(X, Y), read_imagei(from, exact, (int2)(get_image_width(from) - 1 - X, Y)));
}
kernel void pick(read_only image3d_t from, global uint* out) { *out = read_imageui(from, exact, (int4)(2, 0, 1, 0)).z; }
kernel void look(read_only image2d_t from, sampler_t how, global const float2* at, global float* out) {
  out[X] = read_imagef(from, how, at[X]).x;
}
kernel void layers(read_only image2d_array_t from) {})";

const kernel positions(image_source, "positions");
const kernel mirror(image_source, "mirror");
const kernel look(image_source, "look");

constexpr extent2d three_by_two{.width = 3, .height = 2};

TEST(LaunchGrids, AreInCOrder) {
  vector<int> found(12);
  EXPECT_OK(vl::launch(positions, grid{3, 4}, out(found)));
  EXPECT_SAME(download(found), ints{0, 1, 2, 3, 10, 11, 12, 13, 20, 21, 22, 23});
  EXPECT_OK(vl::launch(positions, grid{3, 2, 2}, out(found)));
  EXPECT_SAME(download(found), ints{0, 1, 10, 11, 100, 101, 110, 111, 200, 201, 210, 211});
  EXPECT_OK(vl::launch(positions, grid{4, 0}, out(found)));
  EXPECT_EQ(value_of(vl::read(found.begin() + 2)), 10);
  EXPECT_EQ(grid(4, 6).size(), 24U);
  EXPECT_EQ(grid(4, 6).in_groups_of(2, 3).group(), 6U);
}

TEST(LaunchGrids, HaveTheGroupsThatAreAskedForOrRequired) {
  const kernel free_shape(image_source, "group_shape");
  const kernel fixed_shape(image_source, "fixed_shape");
  const auto shape = [](const kernel& code, const grid& size) {
    vector<int> found(1);
    vl::launch(code, size, out(found));
    return vl::read(found.begin());
  };
  EXPECT_EQ(value_of(shape(free_shape, grid{4, 6, 8}.in_groups_of(2, 3, 4))), 3234);
  EXPECT_EQ(value_of(shape(fixed_shape, grid{4, 6})), 2123);
  EXPECT_EQ(value_of(shape(fixed_shape, grid{5, 4, 6})), 3123);

  const auto invalid = errc::invalid_argument;
  EXPECT_ERROR(shape(fixed_shape, grid{6}), invalid, "groups of 2 x 3 do not have as many axes as a grid of 6");
  EXPECT_ERROR(shape(fixed_shape, grid{6, 6}.in_groups_of(3, 2)), invalid, "required size of 2 x 3");
  EXPECT_ERROR(shape(free_shape, grid{4, 6}.in_groups_of(2)), invalid, "as many axes");
  EXPECT_ERROR(shape(free_shape, grid{4, 6}.in_groups_of(3, 2)), invalid, "3 x 2 do not divide a grid of 4 x 6");
  EXPECT_ERROR(shape(free_shape, grid{4, 6}.in_groups_of(0, 2)), invalid, "do not divide");
  EXPECT_ERROR(shape(free_shape, grid{512, 512}.in_groups_of(512, 512)), errc::out_of_resources, "exceed its limit");
  EXPECT_ERROR(shape(free_shape, grid{0, -1}), invalid, "negative");
  EXPECT_ERROR(shape(free_shape, grid{1 << 30, 1 << 30, 1 << 30}), invalid, "2^62");
  default_queue().finish();
}

class LaunchImages : public testing::TestWithParam<vl::storage> {
 protected:
  void SetUp() override {
    if (image2d<int>(three_by_two, vl::storage::image).storage() != vl::storage::image) GTEST_SKIP() << "no images";
  }
  void TearDown() override { default_queue().finish(); }
};

TEST_P(LaunchImages, AreReadAndWrittenWithoutWaiting) {
  const command_queue first(default_queue().context());
  const command_queue second(first.context(), {.out_of_order = true});
  const image2d<int> from(numbered(6), three_by_two, GetParam(), first);
  image2d<int> to(ints(6, 9), three_by_two, GetParam(), second);
  const call_counter<clEnqueueCopyBufferToImage> copies;
  hold gate(first);
  const auto done = vl::launch(mirror, grid{2, 2}, in(from), out(to));
  const auto pixels = to_host(to);
  EXPECT_FALSE(done.ready());
  gate.release();
  EXPECT_SAME(value_of(pixels), ints{2, 1, 9, 5, 4, 9});
  EXPECT_EQ(copies.count(), GetParam() == vl::storage::image ? 0 : 2);
}

TEST_P(LaunchImages, MayBeBothInputAndOutputAlsoInAChain) {
  image2d<int> both(numbered(6), three_by_two, GetParam());
  const auto flip = [&] { return vl::launch(mirror, grid{2, 3}, in(both), out(both)); };
  EXPECT_OK(flip());
  EXPECT_SAME(download(both), ints{2, 1, 0, 5, 4, 3});
  const std::size_t pooled = default_queue().context().memory_stats().pooled;
  for (int turn = 0; turn < 4; ++turn) EXPECT_OK(flip());
  EXPECT_EQ(default_queue().context().memory_stats().pooled, pooled);
  EXPECT_OK(record(flip).repeat(3));
  EXPECT_SAME(download(both), numbered(6));
}

TEST_P(LaunchImages, MayBeViews) {
  const image2d<int> from(numbered(6), three_by_two, GetParam());
  image2d<int> to({.width = 2, .height = 3}, GetParam());
  EXPECT_OK(vl::launch(mirror, grid{3, 2}, in(from.view().transposed()), out(to)));
  EXPECT_SAME(download(to), ints{3, 0, 4, 1, 5, 2});
  ints host(8, 9);
  EXPECT_OK(vl::launch(mirror, grid{2, 3}, in(from), out(pitched_view(host.data(), 2, 3, 4 * sizeof(int)))));
  EXPECT_SAME(host, ints{2, 1, 0, 9, 5, 4, 3, 9});
}

TEST_P(LaunchImages, ServePointersToo) {
  image2d<int> to(ints(6, 9), three_by_two, GetParam());
  EXPECT_OK(vl::launch(positions, grid{2, 2}, out(to)));
  EXPECT_SAME(download(to), ints{0, 1, 10, 11, 9, 9});
}

TEST_P(LaunchImages, MayHaveThreeAxesAndSeveralChannels) {
  std::vector<uchar4> voxels(12);
  voxels[8] = {1, 2, 3, 4};
  const image3d<uchar4> from(voxels, {.width = 3, .height = 2, .depth = 2}, GetParam());
  vector<unsigned> found(1);
  EXPECT_OK(vl::launch(kernel(image_source, "pick"), grid{1}, in(from), out(found)));
  EXPECT_EQ(value_of(vl::read(found.begin())), 3U);
}

TEST_P(LaunchImages, AreSampledInPixels) {
  using floats = std::vector<float>;
  const image2d<float> from(floats{2, 4, 8, 16, 32, 64}, three_by_two, GetParam());
  // A pixel's centre, a quarter of the way to the next, and beyond either end.
  const vector<float2> at{{1.5F, 0.5F}, {1.75F, 1.5F}, {-2.5F, 0.5F}, {5.5F, 1.5F}};
  vector<float> found(4);
  const auto sampled = [&](const sampler& how) {
    vl::launch(look, grid{4}, in(from), how, in(at), out(found));
    return download(found);
  };
  EXPECT_SAME(sampled({}), floats{4, 32, 2, 64});
  EXPECT_SAME(sampled({filter::nearest, border::constant(0)}), floats{4, 32, 0, 0});
  EXPECT_SAME(sampled({filter::linear, border::clamp}), floats{4, 40, 2, 64});
  EXPECT_SAME(sampled({filter::linear, border::constant(0.0F)}), floats{4, 40, 0, 0});
}

TEST_P(LaunchImages, AreRefusedWhereTheyDoNotSuit) {
  image2d<int> from(numbered(6), three_by_two, GetParam());
  image2d<int> to(three_by_two, GetParam());
  const image2d<float> reals(three_by_two, GetParam());
  vector<float2> flat(6);
  const grid all{2, 3};
  const auto invalid = errc::invalid_argument;
  EXPECT_ERROR(vl::launch(mirror, all, in(from), in(to)), invalid, "is write_only, and takes vl::out");
  EXPECT_ERROR(vl::launch(mirror, all, out(to), out(to)), invalid, "is read_only, and takes vl::in");
  EXPECT_ERROR(vl::launch(mirror, all, 1, out(to)), invalid, "takes vl::in");
  EXPECT_ERROR(vl::launch(mirror, all, in(flat), out(to)), invalid, "two axes");
  EXPECT_ERROR(vl::launch(mirror, all, in(image2d<int>({.width = 0, .height = 2})), out(to)), invalid, "no pixels");
  EXPECT_ERROR(vl::launch(mirror, all, in(image2d<int8>(three_by_two)), out(to)), errc::unsupported, "image format");
  EXPECT_ERROR(vl::launch(kernel(image_source, "layers"), all, in(from)), invalid, "is no image2d_t");
  EXPECT_ERROR(vl::launch(positions, all, sampler{}), invalid, "takes vl::in");
  const auto looking = [&](const auto& image, const auto& how) {
    return vl::launch(look, grid{1}, in(image), how, in(flat), out(vector<float>(1)));
  };
  EXPECT_ERROR(looking(reals, std::uint64_t{0}), invalid, "takes vl::sampler");
  EXPECT_ERROR(looking(reals, sampler{filter::linear, border::wrap}), invalid, "takes only vl::border::clamp");
  EXPECT_ERROR(looking(reals, sampler{filter::linear, border::constant(1)}), invalid, "constant(0)");
  EXPECT_ERROR(looking(from, sampler{filter::linear}), invalid, "cannot read integers");

  EXPECT_ERROR(vl::launch(mirror, all, in(to), out(from)), invalid, "is read_only");
  from = image2d<int>(numbered(6), three_by_two, GetParam());
  EXPECT_OK(vl::launch(mirror, all, in(from), out(to)));
  EXPECT_SAME(download(to), ints{2, 1, 0, 5, 4, 3});
}

TEST_P(LaunchImages, StayAsTheyAreIfThereIsNoRoomForACopy) {
  const command_queue queue = queue_apart();
  image2d<int> both(numbered(6), three_by_two, GetParam(), queue);
  {
    const spare_memory limit(0, queue);
    EXPECT_ERROR(vl::launch(mirror, grid{2, 3}, in(both), out(both)), errc::out_of_memory);
  }
  both.clear_error();
  EXPECT_SAME(download(both), numbered(6));
}

INSTANTIATE_TEST_SUITE_P(InEitherStorage, LaunchImages, testing::Values(vl::storage::buffer, vl::storage::image));

}  // namespace
}  // namespace volley::test
