// What a run of a chain gives, and how its steps merge.
#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <set>
#include <thread>
#include <vector>

#include "core/context_state.hpp"
#include "support/interposer.hpp"
#include "support/memory.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

std::ptrdiff_t lines_of(const auto& chain) { return std::ranges::count(chain.describe(), '\n'); }

TEST(Runs, StartOnlyWhenAskedAndNeverWait) {
  vector<int> v{1, 2, 3};
  int added = 10;
  const call_counter<clEnqueueNDRangeKernel> launches;
  const auto step = record<int>([&](const future<int>& factor) {
    vl::transform(v, v, [&](auto x) { return x * factor + added; });
    return vl::reduce(v) % 7;
  });
  ASSERT_OK(step);
  EXPECT_EQ(launches.count(), 0);
  added = 1000;

  const call_counter<clBuildProgram> builds;
  const auto two = vl::eval(expr(2));
  EXPECT_EQ(value_of(step.repeat(0, two)), 2);
  const int for_arguments = builds.count();
  hold held(default_queue());
  const auto first = step(two);
  const auto last = step.repeat(2, first);
  held.release();
  EXPECT_EQ(value_of(first), 0);
  EXPECT_EQ(value_of(last), 90 % 7);
  EXPECT_SAME(download(v), {30, 30, 30});
  EXPECT_EQ(value_of(step.repeat(0, 5)), 5);
  EXPECT_EQ(builds.count(), for_arguments);
}

TEST(Runs, RepeatWhileMakesNoRunTooMany) {
  // The short one is a single launch where the device allows, and the sort never is.
  for (const auto& [size, sorts] : {std::pair(100, false), {2'000'000, false}, {100, true}}) {
    vector<int> v(size);
    const auto step = record<int, std::size_t>([&, sorts = sorts](const auto& most, const auto& turns) {
      vl::transform(v, v, _1 + 1);
      if (sorts) vl::sort(v);
      return when_all(vl::reduce(v, most, vl::max), vl::eval(turns + 10));
    });
    const int end = size > 100 ? 7 : 300;
    EXPECT_EQ(value_of(step.repeat_while(_1 < end, 5000, 0, 0)),
              std::pair(std::tuple(end, end * std::size_t{10}), end * std::size_t{1}));
    EXPECT_EQ(value_of(step.repeat_while(_2 < 99U, 3, 0, 0)).second, 3U);
    EXPECT_EQ(value_of(step.repeat_while(_1 < end, 5000, end, 4)),
              std::pair(std::tuple(end, std::size_t{4}), std::size_t{0}));
    EXPECT_EQ(value_of(vl::count(v, end + 3)), v.size());
  }
}

TEST(Runs, TakeOwnKernelsHostMemoryAndOtherChains) {
  const kernel twice("kernel void twice(global int* v) { v[get_global_id(0)] *= 2; }", "twice");
  vector<int> v{1, 2};
  std::vector<int> host(2);
  const auto inner = record<int>([&](const auto& k) { return vl::transform(v, v, _1 + k), k + 1; });
  const auto outer = record<int>([&](const auto& k) {
    launch(twice, grid(2), inout(v));
    const auto next = inner.repeat(2, k);
    vl::copy(v, borrow(host));
    return next;
  });
  EXPECT_EQ(value_of(outer.repeat_while(_1 < 4, 100, 0)), std::pair(4, std::size_t{2}));
  EXPECT_SAME(host, {11, 15});

  const auto positive = record([&] {
    vector<int> kept(2, uninitialized);
    return when_all(to_host(kept.begin(), vl::copy_if(v, kept, _1 > 12)), vl::find(v, 15));
  });
  const auto before = positive();
  vl::fill(v, 15);
  EXPECT_EQ(value_of(positive()), std::tuple(std::vector{15, 15}, v.begin()));
  EXPECT_EQ(value_of(before), std::tuple(std::vector{15}, v.begin() + 1));
}

TEST(Runs, DrawOtherRandomNumbersEachTime) {
  default_random_engine engine(7);
  vector<std::uint32_t> v(4);
  const auto draw = record([&] { engine.generate(v); });
  std::set<std::uint32_t> seen;
  for (int turn = 0; turn < 4; ++turn) {
    EXPECT_OK(turn < 3 ? draw.repeat(turn + 1) : engine.generate(v));
    for (const std::uint32_t word : download(v)) seen.insert(word);
  }
  EXPECT_EQ(seen.size(), 16U);
}

TEST(Runs, MayComeFromSeveralThreads) {
  const vector<int> v(1000, 1);
  const auto scaled = record<int>([&](const auto& k) { return vl::transform_reduce(v, 0, std::plus<>{}, _1 * k); });
  std::vector<std::jthread> threads;
  for (int first = 0; first < 400; first += 100) {
    threads.emplace_back([&, first] {
      for (int k = first; k < first + 50; ++k) EXPECT_EQ(value_of(scaled(k)), 1000 * k);
    });
  }
}

TEST(Merging, LeavesNoTemporaries) {
  const command_queue q{context(default_queue().device())};
  const vector<int> in(std::size_t{1} << 21, 1, q);
  const auto body = [&] {
    vector<int> last = in.clone();
    for (int step = 0; step < 8; ++step) last = vector<int>(last | views::transform(_1 + step));
    return vl::reduce(last);
  };
  const auto merged = record(body);
  EXPECT_EQ(value_of(merged()), 29 << 21);
  EXPECT_LT(q.context().memory_stats().peak, 5 * in.size());
  EXPECT_LE(lines_of(merged), 3);

  setenv("VOLLEY_FUSE", "0", 1);
  const auto apart = record(body);
  unsetenv("VOLLEY_FUSE");
  EXPECT_EQ(value_of(apart()), 29 << 21);
  EXPECT_GE(lines_of(apart), 10);
  EXPECT_LT(q.context().memory_stats().peak, 13 * in.size()) << "its temporaries take turns";
}

TEST(Merging, SharesPassesAndLaunches) {
  for (const std::size_t size : {1000, 3'000'000}) {
    const vector<double> x(size, 1.0);
    vector<double> y(size, 1.0);
    const auto step = record([&] {
      const auto scale = vl::inner_product(x, y, 0.0) / vl::reduce(x);
      vl::transform(x, y, y, _1 * scale + _2);
      vl::transform(y, y, _1 + 1);
    });
    const call_counter<clEnqueueNDRangeKernel> launches;
    EXPECT_FIRST_CHOICE(step.repeat(4));
    // A GPU's kernels only share a launch where groups make progress.
    const detail::kernel_choice& kernels = detail::inside::state(default_queue().context())->kernels;
    const bool may_share = kernels.first == detail::family::cpu || kernels.allowed.progress;
    EXPECT_EQ(launches.count(), size == 1000 && may_share ? 1 : 8) << step.describe();
    EXPECT_EQ(value_of(vl::count(y, 31.0)), size);
  }
}

// One turn's last pass and the next one's first share a ticket, unless the first reads another position.
TEST(Merging, RunsOnIntoTheNextTurnOnlyAtTheSamePosition) {
  constexpr int size = 300'001;
  constexpr int turns = 9;
  for (const int shift : {0, size / 2}) {
    std::vector<unsigned> expected(size);
    std::iota(expected.begin(), expected.end(), 0U);
    vector<unsigned> v(expected);
    const auto positions = views::iota(0, size);
    const auto step = record([&] {
      const auto shifted = views::transform(positions, [=, all = v.view()](auto i) { return all[(i + shift) % size]; });
      const auto sum = shift == 0 ? vl::inner_product(v, positions, 0U) : vl::inner_product(shifted, positions, 0U);
      vl::transform(v, v, (_1 >> 1U) ^ sum);
    });
    step.repeat(turns);
    for (int turn = 0; turn < turns; ++turn) {
      unsigned sum = 0;
      for (int i = 0; i < size; ++i) sum += expected[(i + shift) % size] * static_cast<unsigned>(i);
      for (unsigned& each : expected) each = (each >> 1U) ^ sum;
    }
    EXPECT_SAME(download(v), expected) << shift;
  }
}

TEST(Merging, FeedsAScanAndASelect) {
  const vector<int> in{1, 2, 3, 4};
  vector<int> sums(4);
  vector<int> kept(4);
  const auto both = record([&] {
    vl::inclusive_scan(vector<int>(in | views::transform(_1 * _1)), sums);
    return vl::copy_if(vector<int>(sums | views::transform(-_1)), kept, _1 % 2 == 0);
  });
  EXPECT_SAME(download(kept.begin(), both()), {-14, -30});
  EXPECT_NE(both.describe().find("vector, inclusive_scan"), std::string::npos) << both.describe();
  EXPECT_NE(both.describe().find("vector, copy_if"), std::string::npos);
}

TEST(Merging, LeavesApartWhatAnotherWorkItemWrites) {
  for (const int size : {1000, 1'200'000}) {
    vector<int> a(size);
    vector<int> b(size);
    const auto step = record([&] {
      vl::transform(views::iota(0, size), a, a, _1 + _2);
      vl::transform(views::iota(0, size), b, [size, all = a.view()](auto i) { return all[(i + 1) % size]; });
      vl::transform(views::reverse(b), a, a, _1 - _2);
      const auto old = vl::reduce(b, 0, std::bit_xor<>{});
      vl::copy(a.begin(), a.end() - 1, b.begin() + 1);
      return old + vl::read(b.begin() + 1);
    });
    std::vector<int> x(size);
    std::vector<int> y(size);
    int expected = 0;
    for (int turn = 0; turn < 3; ++turn) {
      for (int i = 0; i < size; ++i) x[i] += i;
      std::ranges::rotate_copy(x, x.begin() + 1, y.begin());
      std::transform(y.rbegin(), y.rend(), x.begin(), x.begin(), std::minus<>{});
      expected = std::reduce(y.begin(), y.end(), 0, std::bit_xor<>{}) + x[0];
      std::copy(x.begin(), x.end() - 1, y.begin() + 1);
    }
    EXPECT_EQ(value_of(step.repeat(3)), expected);
    EXPECT_SAME(download(a), x);
    EXPECT_SAME(download(b), y);
  }
}

TEST(Merging, TakesFiltersOfImages) {
  const float rows[2][2] = {{1, 2}, {3, 4}};
  const float weights[1][3] = {{1, 0, 1}};
  image2d<float> now(rows);
  image2d<float> next(now.extents(), storage::image);
  const auto step = record([&] {
    correlate(now, next, weights);
    std::swap(now, next);
    stencil(now, next, 1, [](auto near) { return near(1, 0) + 1; });
    std::swap(now, next);
  });
  EXPECT_OK(step.repeat(2));
  EXPECT_SAME(download(now), {17, 17, 17, 17});
}

}  // namespace
}  // namespace volley::test
