// Random bodies, recorded and run again and again: merged and not, short of memory, and with injected faults. The host
// runs the same steps.
#include <cstdlib>
#include <optional>
#include <string>

#include "fallback/faults.hpp"
#include "generated/operations.hpp"
#include "generated/seeds.hpp"
#include "support/memory.hpp"
#include "support/pose.hpp"
#include "support/support.hpp"
#include "support/twin.hpp"

namespace volley::test {
namespace {

/// The last two are made in the body.
constexpr std::size_t arrays_in_all = 5;
constexpr std::size_t outside_arrays = 3;

/// Most are whole, so that steps merge. The others make them meet at different positions.
struct body_range {
  std::size_t array;
  std::size_t shift = 0;
  bool is_backwards = false;
  /// The step whose pending result ends it.
  std::optional<std::size_t> end = {};
};

struct body_step {
  const operation* what;
  std::vector<body_range> ranges;
  /// The step whose result is `k`, or else the first parameter is.
  std::optional<std::size_t> k;
};

class recorded_body {
 public:
  explicit recorded_body(dice& random) : size_(random.among(sizes)) {
    for (std::size_t array = outside_arrays; array < arrays_in_all; ++array)
      steps_.push_back({named("iota"), {{array}}, {}});
    const bool all_merge = random.one_in(3);
    for (std::size_t left = random.between(all_merge ? 2 : 4, 12); left > 0; --left) add_step(random, all_merge);
  }

  /// Each array has one element more than a range.
  [[nodiscard]] std::size_t array_size() const { return size_ + 1; }

  /// Gives the last sum, or else `k`.
  expr<word> on_device(std::vector<vector<word>>& outside, const future<word>& k, const command_queue& q) const {
    std::vector<vector<word>> own;
    while (outside.size() + own.size() < arrays_in_all) own.emplace_back(array_size(), q);
    std::vector<any_future> results;
    for (const auto& [what, ranges, source] : steps_) {
      device_operands operands{{}, source ? std::get<future<word>>(results[*source]) : k, 0, q};
      for (const auto& [array, shift, is_backwards, end] : ranges) {
        const auto first =
            (array < outside_arrays ? outside[array] : own[array - outside_arrays]).begin() + std::ptrdiff_t(shift);
        const range<word> part = end ? subrange(first, std::get<pending_place>(results[*end]))
                                     : subrange(first, first + std::ptrdiff_t(size_));
        operands.r.push_back(is_backwards ? views::reverse(part) : part);
      }
      results.push_back(what->on_device(operands));
    }
    return last_sum_ ? std::get<future<word>>(results[*last_sum_]) : k;
  }

  word on_host(std::vector<words>& arrays, word k) const {
    arrays.resize(arrays_in_all, words(array_size()));
    std::vector<std::size_t> results;
    for (const auto& [what, ranges, source] : steps_) {
      host_operands operands{{}, source ? static_cast<word>(results[*source]) : k, 0};
      const auto element = [&](const body_range& part, std::size_t i) -> word& {
        return arrays[part.array][part.shift + (part.is_backwards ? size_ - 1 - i : i)];
      };
      const std::size_t size = ranges[0].end ? results[*ranges[0].end] : size_;
      for (std::size_t which = 0; which < ranges.size(); ++which) {
        words& values = operands.r.emplace_back();
        for (std::size_t i = 0; i < size && what->uses[which] < use::output; ++i)
          values.push_back(element(ranges[which], i));
      }
      results.push_back(what->on_host(operands));
      for (std::size_t which = 0; which < ranges.size(); ++which) {
        for (std::size_t i = 0; i < operands.r[which].size() && what->uses[which] >= use::change; ++i)
          element(ranges[which], i) = operands.r[which][i];
      }
    }
    arrays.resize(outside_arrays);
    return last_sum_ ? static_cast<word>(results[*last_sum_]) : k;
  }

  [[nodiscard]] std::string text() const {
    std::string all = std::to_string(size_) + " elements:";
    for (const auto& [what, ranges, source] : steps_) {
      all += std::string("\n  ") + what->name + (source ? " with result " + std::to_string(*source) : "");
      for (const auto& [array, shift, is_backwards, end] : ranges)
        all += (is_backwards ? ", reversed " : ", ") + std::to_string(array) + (shift != 0 ? " shifted" : "") +
               (end ? " pending" : "");
    }
    return all;
  }

 private:
  static constexpr std::size_t sizes[] = {1, 300, 5000, 40'000, 70'001};
  static constexpr const char* merging[] = {"fill",   "copy",  "transform", "transform", "transform of two",
                                            "reduce", "reduce"};
  static constexpr const char* others[] = {"count_if", "inclusive_scan", "exclusive_scan",      "copy_if",    "copy_if",
                                           "reverse",  "sort",           "adjacent_difference", "unique_copy"};

  static const operation* named(std::string_view name) {
    return &*std::ranges::find(operations(), name, &operation::name);
  }

  void add_step(dice& random, bool merges) {
    const std::string_view name = !merges && random.one_in(4) ? random.among(others) : random.among(merging);
    body_step made{named(name), {}, random.one_in(2) ? last_sum_ : std::nullopt};
    for (std::size_t left = made.what->uses.size(); left > 0; --left)
      made.ranges.push_back({random.below(arrays_in_all), random.one_in(8) ? 1U : 0U, random.one_in(10)});
    if (pending_ && random.one_in(3)) made.ranges[0] = *pending_;
    if (name == "reduce") last_sum_ = steps_.size();
    if (name == "copy_if" && !made.ranges[1].is_backwards) (pending_ = made.ranges[1])->end = steps_.size();
    steps_.push_back(made);
  }

  std::size_t size_;
  std::vector<body_step> steps_;
  std::optional<std::size_t> last_sum_;
  std::optional<body_range> pending_;
};

void check_runs(dice& random, const recorded_body& body, const command_queue& q, bool may_lose_kernels) {
  std::vector<words> model;
  std::vector<vector<word>> arrays;
  for (std::size_t array = 0; array < outside_arrays; ++array) {
    words& values = model.emplace_back(body.array_size());
    for (word& each : values) each = static_cast<word>(random.below(1000));
    arrays.emplace_back(values, q);
  }
  const auto chain = record<word, int>(
      [&](const auto& k, const auto& turn) {
        return when_all(eval(body.on_device(arrays, k, q), q), eval(turn + 1, q));
      },
      q);
  ASSERT_OK(chain);
  SCOPED_TRACE(chain.describe());

  for (int call = 0; call < 6 && !testing::Test::HasFailure(); ++call) {
    const int turns = call % 3 == 0 ? 1 : static_cast<int>(random.below(4));
    const std::size_t trouble = call < 3 ? 0 : random.between(1, 2);
    std::optional<spare_memory> limit;
    std::optional<injection> injected;
    if (trouble == 1) limit.emplace(random.below(body.array_size() * 16 + 8192), q);
    if (trouble == 2)
      empty_pool(q.context()),
          injected.emplace(static_cast<fault>(random.below(may_lose_kernels ? 6 : 5)), random.below(6));
    const auto done = call % 3 == 0   ? chain(7, 0)
                      : call % 3 == 1 ? chain.repeat(turns, 7, 0)
                                      : get<0>(chain.repeat_while(_2 < turns, 40, 7, 0));
    const bool is_struck = injected && injected->struck();
    injected.reset();
    limit.reset();

    SCOPED_TRACE("call " + std::to_string(call) + ", of " + std::to_string(turns) + " turns, with trouble " +
                 std::to_string(trouble));
    bool is_refused = false;
    const error failure = error_of(done.or_else([&](const error&) { return is_refused = true, done; }));
    word k = 7;
    for (int turn = 0; turn < turns && !failure; ++turn) k = body.on_host(model, k);
    EXPECT_TRUE(!failure || is_struck || (trouble == 1 && is_refused && failure == errc::out_of_memory))
        << failure.message();
    if (!failure) {
      EXPECT_EQ(value_of(done), std::tuple(k, turns));
      // Intel's runtime refuses long merged kernels at the widest lanes.
      EXPECT_FALSE(call == 0 && done.report().fell_back && !has_widest_lanes());
    }
    for (std::size_t array = 0; array < outside_arrays; ++array) {
      if (failure && !is_refused) vl::copy(model[array], arrays[array]);
      EXPECT_SAME(download(arrays[array]), model[array]) << "array " << array;
    }
  }
  if (may_lose_kernels) return void(q.finish());

  // With no parameter to hand on, one turn may run on into the next.
  const future<word> k = eval(expr<word>(7U), q);
  const auto plain = record([&] { body.on_device(arrays, k, q); }, q);
  EXPECT_OK(plain.repeat(5));
  for (int turn = 0; turn < 5; ++turn) body.on_host(model, 7);
  for (std::size_t array = 0; array < outside_arrays; ++array)
    EXPECT_SAME(download(arrays[array]), model[array]) << plain.describe();
  q.finish();
}

TEST(Recorded, AgreeWithTheModel) {
  for_each_seed(2, [](std::uint64_t seed) {
    dice random(seed);
    const recorded_body body(random);
    SCOPED_TRACE(body.text());
    // The library remembers a kernel that was refused, which must not outlive the test.
    const std::optional<twin> device = random.one_in(8) ? std::optional<twin>(std::in_place) : std::nullopt;
    check_runs(random, body, device ? device->queue() : default_queue(), device.has_value());
    if (seed % 2 == 0) return;
    setenv("VOLLEY_FUSE", "0", 1);
    check_runs(random, body, default_queue(), false);
    unsetenv("VOLLEY_FUSE");
  });
}

}  // namespace
}  // namespace volley::test
