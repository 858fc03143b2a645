// What the cases of the algorithms are written in, once for all libraries. The file that includes this has defined the
// macro `RUN(name, arguments...)`, which calls an algorithm, waits, and gives its result as a plain value; and in
// `perf`: `keys`, `log2_size`, `upload`, `element_at`, `digest`, `begin_case`, the functions, and the calls whose
// arguments differ.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <type_traits>
#include <utility>
#include <vector>

#include "../harness.hpp"
#include "../workload.hpp"

namespace perf {
namespace {

using key = std::uint32_t;
using position = keys::iterator;

/// Made once for each size. No case changes an input.
template <class Pattern>
keys& input(const trial& t, Pattern pattern) {
  static std::map<std::size_t, keys> made;
  if (!made.contains(t.size())) {
    std::vector<key> values(t.size());
    for (key i = 0; i < values.size(); ++i) values[i] = pattern(i, static_cast<key>(t.size()));
    made.try_emplace(t.size(), upload(values));
  }
  return made.at(t.size());
}

keys& scrambled(trial& t) {
  return input(t, [](key i, key) { return random_key{}(i); });
}
keys& scrambled_but_last(trial& t) {
  return input(t, [](key i, key n) { return i + 1 < n ? random_key{}(i) : ~0U; });
}
keys& ascending(trial& t) {
  return input(t, [](key i, key) { return 4 * i + random_key{}(i) % 4; });
}
keys& also_ascending(trial& t) {
  return input(t, [](key i, key) { return 4 * i + random_key{}(i) / 4 % 4; });
}
keys& runs(trial& t) {
  return input(t, [](key i, key) { return runs_of_16{}(i); });
}
keys& permutation(trial& t) {
  return input(t, [](key i, key n) { return i * 0x9E3779B1U % n; });
}
keys& coin_flips(trial& t) {
  return input(t, [](key i, key) { return random_key{}(i) % 2; });
}
keys& odd_then_even(trial& t) {
  return input(t, [](key i, key n) { return 2 * i + (i < n / 3 ? 1 : 0); });
}

/// Room for two outputs, side by side.
keys& workspace(std::size_t n) {
  return input(trial(2 * n, false), [](key, key) { return 0; });
}

/// What a case works on. Only `out` and `out2` change.
struct operands {
  position first, middle, last;
  position first2, last2;
  position out, out_middle, out_last;
  position out2;
  std::size_t n;
  key late;  ///< The input's last element.
};

using source = keys& (*)(trial&);

enum class output {
  none,
  fresh,     ///< `out` and `out2`, which start as zeros.
  in_place,  ///< They start each call as copies of the inputs.
};

/// Times `call`. It gives a number to record, or the end of the output that matters.
template <output Kind, source In, source In2>
void run_case(trial& t, auto call) {
  begin_case(t);
  const auto n = static_cast<std::ptrdiff_t>(t.size());
  const position first = In(t).begin();
  const position first2 = In2(t).begin();
  const position out = Kind == output::none ? first : workspace(t.size()).begin();
  operands d{first, first + n / 2, first + n, first2, first2 + n, out, out + n / 2, out + n, out + n, t.size(), 0};
  d.late = element_at(d.last - 1);
  if (Kind == output::fresh) RUN(fill, out, out + 2 * n, key{0});
  const auto restore = [&] {
    if (Kind != output::in_place) return;
    RUN(copy, d.first, d.last, d.out);
    if (In != In2) RUN(copy, d.first2, d.last2, d.out2);
  };
  decltype(call(d)) result{};
  t.time([&] { result = call(d); }, restore, std::chrono::milliseconds(50));
  if constexpr (std::is_same_v<decltype(result), position>) {
    t.record(digest(out, result));
  } else {
    t.record(static_cast<std::uint64_t>(result));
  }
}

/// The expressions use the operands `d`. The last is the result.
#define CASE(name, kind, in, in2, ...)                                                                                 \
  (benchmark_case{name,                                                                                                \
                  [](trial& t) { run_case<output::kind, in, in2>(t, [](const operands& d) { return __VA_ARGS__; }); }, \
                  {log2_size}})
#define QUERY(name, in, ...) CASE(#name, none, in, in, RUN(name, d.first, d.last __VA_OPT__(, ) __VA_ARGS__))
#define SEARCH(name, in, ...) CASE(#name, none, in, in, RUN(name, d.first, d.last __VA_OPT__(, ) __VA_ARGS__) - d.first)
#define PRODUCE(name, in, ...) CASE(#name, fresh, in, in, RUN(name, d.first, d.last, d.out __VA_OPT__(, ) __VA_ARGS__))
#define COMBINE(name) \
  CASE(#name, fresh, ascending, also_ascending, RUN(name, d.first, d.middle, d.first2, d.first2 + d.n / 2, d.out))
#define SHRINK(name, in, ...) CASE(#name, in_place, in, in, RUN(name, d.out, d.out_last __VA_OPT__(, ) __VA_ARGS__))
#define UPDATE(name, in, ...) \
  CASE(#name, in_place, in, in, RUN(name, d.out, d.out_last __VA_OPT__(, ) __VA_ARGS__), d.out_last)
#define SORT_BY_KEY(name) \
  CASE(#name, in_place, scrambled, ascending, RUN(name, d.out, d.out_last, d.out2), d.out2 + d.n)

}  // namespace
}  // namespace perf
