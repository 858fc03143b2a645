// Stores through views, and atomics.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <utility>
#include <vector>

#include "support/memory.hpp"
#include "support/pose.hpp"
#include "support/support.hpp"
#include "support/twin.hpp"

namespace volley::test {
namespace {

TEST(Stores, AreSeenInOrderAndCopiesAreNot) {
  vector<int2> v{{1, 2}};
  vector<int> seen(3);
  EXPECT_OK(vl::for_each(views::iota(0, 1), [at = v.view(), out = seen.view()](auto i) {
    const auto before = at[i][0];
    auto copy = at[i];
    copy[1] = 50;
    at[i][0] += 10;
    out[2] = get<1>(at[i])++;
    out[0] = before;
    out[1] = at[i][0];
  }));
  EXPECT_TRUE((download(v) == std::vector<int2>{{11, 3}}));
  EXPECT_SAME(download(seen), {1, 11, 2});
}

TEST(Stores, ReachViewsOfZipsAndSlices) {
  vector<int> a(4);
  vector<float> b(4);
  EXPECT_OK(vl::for_each(views::iota(0, 2), [both = make_view(views::zip(a, b), 2, 2)](auto i) {
    const auto row = both.slice(0, i);
    i += 5;
    row[0] = make<std::tuple<int, float>>(i, 0.5F);
    get<0>(row[1]) = -i;
  }));
  EXPECT_SAME(download(a), {5, -5, 6, -6});
  EXPECT_SAME(download(b), {0.5, 0, 0.5, 0});
}

TEST(Stores, AreOrderedAcrossQueuesAndClearNoMark) {
  const command_queue other(default_queue().context());
  vector<int> v(3);
  const auto number = [to = v.view()](auto i) { to[i] = i + 1; };
  hold held(other);
  vl::for_each(views::iota(0, 3), number, other);
  const auto sum = vl::reduce(v);
  held.release();
  EXPECT_EQ(value_of(sum), 6);

  const auto failed = vl::copy(views::iota(0, 4), v);
  EXPECT_OK(vl::for_each(views::iota(0, 3), number));
  EXPECT_ERROR(vl::reduce(v), errc::out_of_range);
  v.clear_error();
  EXPECT_ERROR(vl::for_each(subrange(v.begin(), failed), number), errc::out_of_range);
  EXPECT_ERROR(v, errc::out_of_range);
  default_queue().finish();
}

TEST(Stores, AreCheckedOnRequest) {
  vector<int> v(4);
  const auto inner = make_view(v, 2);
  setenv("VOLLEY_CHECK", "1", 1);
  EXPECT_ERROR(vl::for_each(views::iota(0, 3), [=](auto i) { inner[i] = 1; }), errc::out_of_range);
  v.clear_error();
  EXPECT_ERROR(vl::for_each(views::iota(0, 4), [=](auto i) { atomic_add(inner[i], 1); }), errc::out_of_range);
  unsetenv("VOLLEY_CHECK");
  v.clear_error();
  EXPECT_SAME(download(v), {2, 2, 0, 0});
  default_queue().finish();
}

TEST(Effects, AreRefusedWhereTheyCouldNotBeKept) {
  vector<int> v(4);
  vector<int> out(4);
  const auto all = v.view();
  const auto ids = views::iota(0, 4);
  const auto expect_refusal = [&](const auto& call, const char* cause) {
    EXPECT_ERROR(call, errc::invalid_argument, cause);
    v.clear_error();
    EXPECT_SAME(download(v), {0, 0, 0, 0});
  };
  expect_refusal(vl::transform(ids, out, [=](auto i) { return all[i] = 1; }), "only allowed in a function of");
  expect_refusal(vl::count_if(ids, [=](auto i) { return atomic_add(all[i], 1) > 0; }), "only allowed in a function of");
  expect_refusal(vl::for_each(ids, [=](auto i) { return i > 1 && atomic_add(all[i], 1) == 0; }), "use vl::if_");
  expect_refusal(vl::for_each(ids, [to = std::as_const(v).view()](auto i) { to[i] = 1; }), "const view");
  expect_refusal(vl::for_each(v, [=](auto& x) { ++x, all[0] = 1; }), "use only the view");
  all[0] = 1;
  expect_refusal(vl::reduce(v), "only allowed in a function of");
  default_queue().finish();
}

template <class T>
void expect_atomics() {
  vector<T> cells{0, 500, 0, 0x3FF, 0, 7, 0};
  vector<T> tickets(1000);
  EXPECT_OK(vl::for_each(views::iota(0, 1000), [at = cells.view(), ticket = tickets.view()](auto i) {
    const auto old = atomic_add(at[0], 1);
    ticket[i] = if_else(i >= 0, old, old + 1);
    atomic_min(at[1], i + 3);
    atomic_max(at[2], i);
    if constexpr (std::is_integral_v<T>) {
      atomic_and(at[3], i | 0x30);
      atomic_or(at[4], i);
      atomic_exchange(at[5], 9);
      if_(atomic_compare_exchange(at[6], 0, 1) == 0, [&] { atomic_add(at[6], 10); });
    }
  }));
  if constexpr (std::is_integral_v<T>) {
    EXPECT_SAME(download(cells), {1000, 3, 999, 0x30, 1023, 9, 11});
  } else {
    EXPECT_SAME(download(cells), {1000, 3, 999, 0x3FF, 0, 7, 0});
  }
  std::vector<T> sorted = download(tickets);
  std::ranges::sort(sorted);
  EXPECT_SAME(sorted, download(views::transform(views::iota(0, 1000), cast<T>)));
}

TEST(Atomics, TakeEveryType) {
  expect_atomics<std::int32_t>();
  expect_atomics<std::uint64_t>();
  expect_atomics<float>();
  expect_atomics<double>();
}

TEST(Atomics, OfSixtyFourBitsMayBeUnsupported) {
  const fact_pose bare(CL_DEVICE_EXTENSIONS, extensions_without("int64"));
  const twin device;
  vector<std::int64_t> v(1, uninitialized, device.queue());
  EXPECT_ERROR(vl::for_each(
                   views::iota(0, 2), [at = v.view()](auto i) { atomic_add(at[0], i); }, device.queue()),
               errc::unsupported, "64-bit atomics");
}

TEST(Effects, HappenOnceWhenALaunchIsRefusedOrTheRangeIsStreamed) {
  const twin device;
  const command_queue& q = device.queue();
  vector<int> total(1, q);
  const std::vector<int> ones(100'000, 1);
  const auto add = [at = total.view()](auto x) { atomic_add(at[0], x); };
  {
    const spare_memory limit(64 << 10, q);
    EXPECT_OK(vl::for_each(ones, add, q));
  }
  int refusals = 2;
  const hook<clEnqueueNDRangeKernel> refusing(
      [&](const auto& next, auto... arguments) { return refusals-- > 0 ? CL_OUT_OF_RESOURCES : next(arguments...); });
  const auto done = vl::for_each(views::constant(2, 1000), add, q);
  EXPECT_OK(done);
  EXPECT_TRUE(done.report().fell_back);
  EXPECT_SAME(download(total), {102'000});
}

TEST(Effects, AClosureWritesThoughItsResultIsDropped) {
  vector<int> v(3);
  const auto to = v.view();
  VOLLEY_CLOSURE(int, bump, (int i), (to), { return ++to[i]; });
  EXPECT_OK(vl::for_each(views::iota(0, 3), [&](auto i) { bump(i), to[i] *= 10; }));
  EXPECT_OK(vl::for_each(views::iota(0, 3), [&](auto i) { return if_else(i == 1, bump(i), 0); }));
  EXPECT_SAME(download(v), {10, 11, 10});
}

}  // namespace
}  // namespace volley::test
