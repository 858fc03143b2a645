// What cannot be recorded, and how a run fails.
#include <optional>
#include <vector>

#include "support/memory.hpp"
#include "support/pose.hpp"
#include "support/support.hpp"
#include "support/twin.hpp"

namespace volley::test {
namespace {

TEST(Recordings, RefuseWhatCouldNotBeRepeated) {
  vector<int> v{1, 2};
  vector<int> other{3, 4};
  std::vector<int> host(2);
  const auto expect_refusal = [&](const char* cause, const auto& body) {
    const auto chain = record([&] { vl::fill(v, 0), body(); });
    EXPECT_ERROR(chain, errc::invalid_argument, cause);
    EXPECT_ERROR(chain(), errc::invalid_argument, cause);
    v.clear_error();
  };
  expect_refusal("a wait cannot be recorded", [&] { static_cast<void>(vl::reduce(v).get()); });
  expect_refusal("finish", [&] { default_queue().finish(); });
  expect_refusal("`then`", [&] { vl::reduce(v).then([](const auto&) {}); });
  expect_refusal("copy: a plain host range", [&] { vl::copy(v, host); });
  expect_refusal("other storage", [&] { v.push_back(1); });
  expect_refusal("another size", [&] { v.pop_back(); });
  expect_refusal("another context", [&] { vl::fill(v, 1, command_queue(context(v.queue().device()))); });
  EXPECT_SAME(download(v), {1, 2});
  expect_refusal("an even number of times", [&] { std::swap(v, other); });

  future<int> leaked;
  const auto chain = record([&] { leaked = vl::reduce(v); });
  EXPECT_OK(chain());
  EXPECT_ERROR(leaked, errc::invalid_argument, "used outside it");
  EXPECT_ERROR(vl::fill(other, leaked), errc::invalid_argument, "used outside it");
  default_queue().finish();
}

TEST(Recordings, BindTheirContainers) {
  vector<int> v{1, 2};
  vector<int> other{3, 4};
  std::optional<vector<int>> gone(std::in_place, 2, 10);
  std::optional<vector<int>> made;
  const auto chain = record([&] { vl::transform(v, *gone, made.emplace(2), _1 + _2); });
  gone.reset();
  std::swap(v, other);
  EXPECT_ERROR(chain(), errc::invalid_argument, "other storage or another size");
  std::swap(v, other);
  vl::fill(v, 5);
  EXPECT_OK(chain());
  EXPECT_SAME(download(made.value()), {15, 15});
  v.pop_back();
  EXPECT_ERROR(chain(), errc::invalid_argument, "other storage or another size");
  default_queue().finish();
}

TEST(Recordings, BindOnlyTheAdopterThatTheyUse) {
  const vector<int> owner{1, 2};
  vector<int> used = adopt<int>(owner.native(), 2, default_queue());
  vector<int> unused = adopt<int>(owner.native(), 2, default_queue());
  const auto chain = record([&] { vl::transform(used, used, _1 * 10); });
  unused.pop_back();
  EXPECT_OK(chain());
  EXPECT_SAME(download(owner), {10, 20});
  used.pop_back();
  EXPECT_ERROR(chain(), errc::invalid_argument, "other storage or another size");
  default_queue().finish();
}

TEST(Failures, NameTheirStepAndFollowTheData) {
  vector<int> indices{0, 9};
  const vector<int> table{5, 6};
  vector<int> out(2);
  vector<int> doubled(2);
  const auto step = record<int>([&](const auto& k) {
    vl::gather(indices, table, out);
    vl::transform(out, doubled, _1 * 2);
    return k + 1;
  });
  EXPECT_ERROR(step(0), errc::out_of_range, "chain: gather: ");
  EXPECT_ERROR(vl::reduce(doubled), errc::out_of_range, "gather");
  vl::fill(indices, 1);
  EXPECT_EQ(value_of(step.repeat_while(_1 < 0, 9, 0)).second, 0U);
  EXPECT_ERROR(vl::reduce(doubled), errc::out_of_range, "gather") << "nothing has overwritten it";
  EXPECT_OK(step(0));
  EXPECT_SAME(download(doubled), {12, 12});

  const auto refused = vl::copy(views::iota(0, 3), indices);
  EXPECT_ERROR(step(0), errc::out_of_range, "copy: ");
  EXPECT_ERROR(out, errc::out_of_range);
  default_queue().finish();
}

TEST(Shortages, OfMemoryChangeNothingOrChooseOtherStrategies) {
  vector<int> v(views::iota(0, 100'000));
  const auto step = record([&] {
    vl::transform(v, v, -_1);
    vl::sort(v);
    return vl::read(v.begin());
  });
  {
    const spare_memory limit(0);
    EXPECT_ERROR(step(), errc::out_of_memory);
  }
  v.clear_error();
  EXPECT_EQ(value_of(vl::read(v.begin() + 5)), 5);
  strategy_within(32 << 10, step);
  EXPECT_EQ(value_of(vl::read(v.begin())), -99'999);
  default_queue().finish();
}

TEST(Shortages, OfRegistersSplitTheChain) {
  const twin device;
  const hook<clBuildProgram> no_sweeps([](const auto& next, cl_program program, auto... rest) {
    return source_of(program).starts_with("// kernels/sweep") ? CL_OUT_OF_RESOURCES : next(program, rest...);
  });
  vector<int> v({1, 2, 3}, device.queue());
  const auto step = record([&] { vl::transform(v, v, _1 + vl::reduce(v)); });
  EXPECT_OK(step.repeat(2));
  EXPECT_SAME(download(v), {31, 32, 33});
}

}  // namespace
}  // namespace volley::test
