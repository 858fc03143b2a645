// Refuses the k-th allocation, build and launch of each primitive, for every k. A new primitive is one more row.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>
#include <optional>

#include "fallback/faults.hpp"
#include "fallback/workload.hpp"
#include "support/memory.hpp"
#include "support/support.hpp"
#include "support/twin.hpp"

namespace volley::test {
namespace {

/// `in` is only read. `out` and `extra` start as other random words.
template <class Range>
struct operands {
  Range in, out, extra;
};

using on_device = operands<range<word>>;
using on_host = operands<words>;

enum class setting : std::uint8_t {
  roomy,
  tight,     ///< Less than one range to spare.
  streamed,  ///< Host ranges, each larger than the largest buffer.
};

struct row {
  const char* name;
  setting memory;
  /// It must complete unless no memory at all is left.
  bool completes;
  error (*call)(const on_device&, const command_queue&);
  void (*expect)(on_host&);
};

/// One row for each setting of a primitive, which is named once.
struct primitive {
  const char* name;
  std::vector<setting> settings;
  bool completes;
  decltype(row::call) call;
  decltype(row::expect) expect;
};

std::vector<primitive> primitives() {
  using enum setting;
  return {
      {"map",
       {roomy, streamed},
       false,
       [](const on_device& d, const command_queue& q) { return error_of(volley::transform(d.in, d.out, triple, q)); },
       [](on_host& h) { std::ranges::transform(h.in, h.out.begin(), triple); }},
      {"shift",
       {roomy, tight},
       false,
       [](const on_device& d, const command_queue& q) {
         return error_of(volley::copy(d.out.begin() + 1, d.out.end(), d.out, q));
       },
       [](on_host& h) { std::shift_left(h.out.begin(), h.out.end(), 1); }},
      {"reduce",
       {roomy, streamed},
       false,
       [](const on_device& d, const command_queue& q) {
         return error_of(volley::write(d.out.begin(), volley::reduce(d.in, q), q));
       },
       [](on_host& h) { h.out[0] = std::reduce(h.in.begin(), h.in.end()); }},
      {"scan",
       {roomy, streamed},
       false,
       [](const on_device& d, const command_queue& q) { return error_of(volley::inclusive_scan(d.out, d.out, q)); },
       [](on_host& h) { std::inclusive_scan(h.out.begin(), h.out.end(), h.out.begin()); }},
      {"select",
       {roomy, streamed},
       false,
       [](const on_device& d, const command_queue& q) { return error_of(volley::copy_if(d.in, d.out, is_odd, q)); },
       [](on_host& h) { std::ranges::copy_if(h.in, h.out.begin(), is_odd); }},
      {"select_in_place",
       {roomy},
       false,
       [](const on_device& d, const command_queue& q) { return error_of(volley::copy_if(d.out, d.out, is_odd, q)); },
       [](on_host& h) { std::ranges::copy_if(words(h.out), h.out.begin(), is_odd); }},
      {"histogram",
       {roomy, streamed},
       false,
       [](const on_device& d, const command_queue& q) {
         return error_of(volley::histogram(d.in, d.out.begin(), d.out.begin() + 64, 0U, std::uint64_t{1} << 32U, q));
       },
       [](on_host& h) {
         std::fill_n(h.out.begin(), 64, 0U);
         for (const word sample : h.in) ++h.out[sample >> 26U];
       }},
      {"merge",
       {roomy},
       false,
       [](const on_device& d, const command_queue& q) {
         const auto middle = d.in.begin() + 1000;
         return error_of(volley::merge(d.in.begin(), middle, d.in.begin(), d.in.end() - 1000, d.out, q));
       },
       [](on_host& h) {
         std::merge(h.in.begin(), h.in.begin() + 1000, h.in.begin(), h.in.end() - 1000, h.out.begin());
       }},
      {"sort",
       {roomy},
       true,
       [](const on_device& d, const command_queue& q) { return error_of(volley::sort(d.out, q)); },
       [](on_host& h) { std::ranges::sort(h.out); }},
      {"stable_sort_by_key",
       {roomy, tight},
       true,
       [](const on_device& d, const command_queue& q) {
         return error_of(volley::stable_sort_by_key(d.out, d.extra, by_top_bits, q));
       },
       [](on_host& h) {
         std::array<words, 64> values;
         for (std::size_t i = 0; i < h.out.size(); ++i) values.at(h.out[i] >> 26U).push_back(h.extra[i]);
         h.extra.clear();
         for (const words& of_key : values) h.extra.insert(h.extra.end(), of_key.begin(), of_key.end());
         std::ranges::stable_sort(h.out, by_top_bits);
       }},
      {"search",
       {roomy},
       false,
       [](const on_device& d, const command_queue& q) {
         return error_of(volley::write(d.out.begin(), volley::any_of(d.in, is_odd, q), q));
       },
       [](on_host& h) { h.out[0] = std::ranges::any_of(h.in, is_odd) ? 1 : 0; }},
      {"bisect",
       {roomy},
       false,
       [](const on_device& d, const command_queue& q) {
         return error_of(volley::lower_bound(d.in, d.extra, d.out, q));
       },
       [](on_host& h) {
         for (std::size_t i = 0; i < h.out.size(); ++i) {
           h.out[i] = static_cast<word>(std::ranges::lower_bound(h.in, h.extra[i]) - h.in.begin());
         }
       }},
      {"left_fold",
       {roomy},
       false,
       [](const on_device& d, const command_queue& q) {
         return error_of(volley::write(d.out.begin(), volley::accumulate(d.in, 0U, std::minus<>{}, q), q));
       },
       [](on_host& h) { h.out[0] = std::accumulate(h.in.begin(), h.in.end(), 0U, std::minus<>{}); }},
      {"set_operation",
       {roomy},
       false,
       [](const on_device& d, const command_queue& q) {
         return error_of(volley::set_intersection(d.in.begin(), d.in.end(), d.in.begin() + 1000, d.in.end(), d.out, q));
       },
       [](on_host& h) {
         std::set_intersection(h.in.begin(), h.in.end(), h.in.begin() + 1000, h.in.end(), h.out.begin());
       }},
      {"reduce_runs",
       {roomy},
       false,
       [](const on_device& d, const command_queue& q) {
         return error_of(volley::reduce_by_key(views::transform(d.in, _1 >> 26U), d.in, discard, d.out, q));
       },
       [](on_host& h) {
         std::fill_n(h.out.begin(), 64, 0U);
         for (const word value : h.in) h.out[value >> 26U] += value;
       }},
      {"reduce_indexed",
       {roomy, streamed},
       false,
       [](const on_device& d, const command_queue& q) {
         return error_of(volley::reduce_by_index(d.in, views::transform(d.in, _1 >> 26U),
                                                 subrange(d.out.begin(), d.out.begin() + 64), q));
       },
       [](on_host& h) {
         for (const word value : h.in) h.out[value >> 26U] += value;
       }},
      {"expand",
       {roomy},
       false,
       [](const on_device& d, const command_queue& q) {
         return error_of(volley::expand(views::transform(d.in, _1 % 2U), d.out, _1, q));
       },
       [](on_host& h) {
         for (word i = 0, at = 0; i < h.in.size(); ++i) {
           if (is_odd(h.in[i])) h.out[at++] = i;
         }
       }},
      {"join",
       {roomy},
       false,
       [](const on_device& d, const command_queue& q) {
         return error_of(volley::join(d.in.begin(), d.in.end(), d.in.begin() + 5, d.in.begin() + 6, d.out, discard, q));
       },
       [](on_host& h) { h.out[0] = 5; }},
      {"segmented_reduce",
       {roomy},
       false,
       [](const on_device& d, const command_queue& q) {
         return error_of(volley::segmented_reduce(d.in, views::transform(views::iota(0U, 8U), _1 * 10'000U), d.out, q));
       },
       [](on_host& h) {
         for (std::size_t s = 0; s < 7; ++s) h.out[s] = std::reduce(&h.in[s * 10'000], &h.in[(s + 1) * 10'000]);
       }},
      {"segmented_sort",
       {roomy},
       false,
       [](const on_device& d, const command_queue& q) {
         return error_of(volley::segmented_sort(d.out, views::transform(views::iota(0U, 8U), _1 * 10'000U), q));
       },
       [](on_host& h) {
         for (std::size_t s = 0; s < 7; ++s) std::sort(&h.out[s * 10'000], &h.out[(s + 1) * 10'000]);
       }},
      {"transpose",
       {roomy},
       false,
       [](const on_device& d, const command_queue& q) {
         return error_of(volley::transpose(make_view(d.in, 200, 350), make_view(d.out, 350, 200), q));
       },
       [](on_host& h) {
         for (std::size_t i = 0; i < 70'000; ++i) h.out[i] = h.in[i % 200 * 350 + i / 200];
       }},
      {"reduce_lines",
       {roomy},
       false,
       [](const on_device& d, const command_queue& q) {
         return error_of(volley::reduce_axis(make_view(d.in, 200, 350), 0, make_view(d.out, 350), q));
       },
       [](on_host& h) {
         std::fill_n(h.out.begin(), 350, 0U);
         for (std::size_t i = 0; i < 70'000; ++i) h.out[i % 350] += h.in[i];
       }},
      {"scan_lines",
       {roomy},
       false,
       [](const on_device& d, const command_queue& q) {
         return error_of(volley::inclusive_scan_axis(make_view(d.in, 200, 350), 0, make_view(d.out, 200, 350), q));
       },
       [](on_host& h) {
         for (std::size_t i = 0; i < 70'000; ++i) h.out[i] = h.in[i] + (i < 350 ? 0 : h.out[i - 350]);
       }},
      {"top_lines",
       {roomy},
       false,
       [](const on_device& d, const command_queue& q) {
         return error_of(volley::top_k_axis(d.in, 0, make_view(d.out, 5), make_view(d.extra, 5), q));
       },
       [](on_host& h) {
         std::copy_n(h.in.rbegin(), 5, h.out.begin());
         for (word rank = 0; rank < 5; ++rank) h.extra[rank] = 70'000 - rank;
       }},
      {"stencil",
       {roomy},
       false,
       [](const on_device& d, const command_queue& q) {
         return error_of(volley::stencil(
             make_view(d.in, 200, 350), make_view(d.out, 200, 350), 1, [](auto w) { return w(0, 1); }, q));
       },
       [](on_host& h) {
         for (std::size_t i = 0; i < 70'000; ++i) h.out[i] = h.in[i % 350 == 349 ? i : i + 1];
       }},
      // The input is sorted, so a box has its least pixel in its first corner.
      {"separable",
       {roomy},
       false,
       [](const on_device& d, const command_queue& q) {
         return error_of(volley::minimum_filter(make_view(d.in, 200, 350), make_view(d.out, 200, 350), 1, q));
       },
       [](on_host& h) {
         for (std::size_t i = 0; i < 70'000; ++i) h.out[i] = h.in[i - (i < 350 ? 0 : 350) - (i % 350 == 0 ? 0 : 1)];
       }},
      {"label",
       {roomy},
       false,
       [](const on_device& d, const command_queue& q) {
         return error_of(volley::label(views::transform(d.in, _1 % 2), d.out, q));
       },
       [](on_host& h) {
         for (word i = 0, regions = 0; i < h.in.size(); ++i) {
           regions += h.in[i] % 2 != 0 && (i == 0 || h.in[i - 1] % 2 == 0) ? 1 : 0;
           h.out[i] = h.in[i] % 2 * regions;
         }
       }},
      {"resize",
       {roomy},
       false,
       [](const on_device& d, const command_queue& q) {
         const auto bytes = make_view(views::transform(d.in, _1 % 256), 1, 350);
         return error_of(volley::resize(bytes, make_view(d.out, 200, 350), filter::linear, q));
       },
       [](on_host& h) {
         for (std::size_t i = 0; i < 70'000; ++i) h.out[i] = h.in[i % 350] % 256;
       }},
  };
}

std::vector<row> rows() {
  std::vector<row> all;
  for (const primitive& each : primitives()) {
    for (const setting memory : each.settings)
      all.push_back({each.name, memory, each.completes, each.call, each.expect});
  }
  return all;
}

std::string label_of(const testing::TestParamInfo<row>& given) {
  return given.param.name + std::string(std::array{"", "_tight", "_streamed"}.at(std::size_t(given.param.memory)));
}

class Injection : public testing::TestWithParam<row> {
 protected:
  void SetUp() override {
    if (std::getenv("VOLLEY_KERNELS") != nullptr) GTEST_SKIP() << "posing as a GPU reaches the portable kernels";
    // There is a run for each launch, so those that take chunks have few.
    const std::size_t length = GetParam().memory == setting::roomy ? 70'001 : 16'387;
    before_ = {random_values<word>(length, 1), random_values<word>(length, 2), random_values<word>(length, 3)};
    std::ranges::sort(before_.in);
    after_ = before_;
    GetParam().expect(after_);
  }

  [[nodiscard]] std::size_t most_of_a_range() const { return before_.in.size() * sizeof(word) * 3 / 4; }

  /// Makes the call with a fault, or with none, and checks what it leaves. Says whether the fault struck.
  bool try_once(const command_queue& queue, std::optional<fault> kind, int k) const {
    const row& job = GetParam();
    const bool is_streamed = job.memory == setting::streamed;
    on_host host = before_;
    const auto placed = [&](const words& elements) { return vector<word>(is_streamed ? words() : elements, queue); };
    operands<vector<word>> device{placed(host.in), placed(host.out), placed(host.extra)};
    const auto whole = [&](words& plain, vector<word>& resident) {
      return is_streamed ? subrange(plain.begin(), plain.end()) : subrange(resident.begin(), resident.end());
    };
    const on_device ranges{whole(host.in, device.in), whole(host.out, device.out), whole(host.extra, device.extra)};
    const auto read = [&](const words& plain, vector<word>& resident) {
      return is_streamed ? plain : download(resident);
    };

    empty_pool(queue.context());
    std::optional<spare_memory> limit;
    if (job.memory == setting::tight) limit.emplace(most_of_a_range(), queue);
    std::optional<injection> armed;
    if (kind) armed.emplace(*kind, k);
    const error failure = job.call(ranges, queue);
    const bool struck = armed && armed->struck();
    armed.reset();
    limit.reset();

    EXPECT_SAME(read(host.in, device.in), before_.in);
    if (!failure) {
      EXPECT_SAME(read(host.out, device.out), after_.out);
      EXPECT_SAME(read(host.extra, device.extra), after_.extra);
      return struck;
    }
    // With little to spare, the only allocation is that of the last resort.
    const bool leaves_nothing =
        kind == fault::all_allocations || (job.memory == setting::tight && kind < fault::launch_once);
    const bool must_complete =
        !struck || kind == fault::launch_once || kind == fault::build_for_good || (job.completes && !leaves_nothing);
    EXPECT_FALSE(must_complete) << failure.message();
    EXPECT_TRUE(failure == errc::out_of_memory || failure == errc::out_of_resources) << failure.message();
    EXPECT_TRUE(is_streamed || device.out.error()) << "the output is not marked after: " << failure.message();
    EXPECT_FALSE(queue.finish().has_value());
    // The queue still works.
    if (struck) try_once(queue, std::nullopt, 0);
    return struck;
  }

  void try_every_k(fault kind, std::optional<twin>& device, twin_traits traits) const {
    bool struck = true;
    for (int k = 0; struck && !HasFailure(); ++k) {
      SCOPED_TRACE(testing::Message() << name_of(kind) << ", k = " << k << (traits.as_gpu ? ", as a GPU" : ""));
      if (is_remembered(kind) || !device) device.emplace(traits);
      const command_queue& queue = device->queue();
      struck = try_once(queue, kind, k);
      EXPECT_TRUE(struck || k > 0 || kind < fault::launch_once) << "nothing was refused";
      EXPECT_TRUE(eventually([&] { return queue.context().memory_stats().in_use == 0; }));
    }
  }

 private:
  on_host before_;
  on_host after_;
};

TEST_P(Injection, EndsInTheRightAnswerOrAClearError) {
  const buffer_ledger buffers;
  const std::size_t largest_buffer = GetParam().memory == setting::streamed ? most_of_a_range() : 0;
  for (const bool as_gpu : {false, true}) {
    std::optional<twin> device;
    for (const fault kind : {fault::allocation, fault::all_allocations, fault::first_use, fault::launch_once,
                             fault::launch_memory, fault::launch_for_good, fault::build_for_good}) {
      // Each of these runs builds its kernels anew. The rows on the device cover the portable kernels' way down.
      if (as_gpu && largest_buffer != 0 && is_remembered(kind)) continue;
      try_every_k(kind, device, {.as_gpu = as_gpu, .largest_buffer = largest_buffer});
    }
  }
  EXPECT_TRUE(eventually([&] { return buffers.live_buffers() == 0; })) << buffers.live_buffers() << " buffers leaked";
}

INSTANTIATE_TEST_SUITE_P(Primitives, Injection, testing::ValuesIn(rows()), label_of);

}  // namespace
}  // namespace volley::test
