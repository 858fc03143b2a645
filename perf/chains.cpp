// Recorded chains beside the same calls made one by one, and beside CUDA graphs, Thrust or Eigen.
// Usage: chains [quick]
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <functional>
#include <limits>
#include <random>
#include <string>
#include <volley/volley.hpp>

#include "../example/conjugate_gradient.hpp"
#include "chain_peers.hpp"

namespace {

namespace vl = volley;
using perf::seconds_for_each;
using perf::timed_value;
using vl::_1;
using vl::_2;

#ifdef HAVE_CUB
constexpr bool with_cuda = true;
#else
constexpr bool with_cuda = false;
#endif
#ifdef HAVE_EIGEN
constexpr bool with_eigen = true;
#else
constexpr bool with_eigen = false;
#endif

template <class T>
double number_of(const vl::future<T>& value) {
  const vl::result<T> given = value.get();
  if (!given) std::fprintf(stderr, "%s\n", given.error().message().c_str());
  return given ? static_cast<double>(*given) : std::numeric_limits<double>::quiet_NaN();
}

class table {
 public:
  void start(const std::string& name, const timed_value& ours) {
    ours_ = ours;
    std::printf("\n%-28s %9.2f", name.c_str(), ours.seconds * 1e6);
  }

  void add(const char* peer, const timed_value& theirs) {
    const bool agrees = std::abs(ours_.value - theirs.value) <= 1e-3 * std::abs(theirs.value);
    std::printf("   %s %.2f (%.2f)%s", peer, theirs.seconds * 1e6, theirs.seconds / ours_.seconds,
                agrees ? "" : " WRONG RESULT");
    is_right = is_right && agrees;
  }

  bool is_right = true;

 private:
  timed_value ours_{};
};

void finish() { vl::default_queue().finish(); }

[[maybe_unused]] bool is_beside_cuda() {
  if constexpr (with_cuda) return !vl::default_queue().device().is_cpu() && perf::has_cuda();
  return false;
}

void dot_and_update(table& rows, int log2_size, int turns) {
  const vl::vector<float> x(std::size_t{1} << log2_size, 1.0F);
  vl::vector<float> y(x.size());
  const auto body = [&] { vl::transform(x, y, y, _1 / vl::inner_product(x, y, 0.0F) + _2 / 2); };
  const auto timed = [&](const auto& all_turns) {
    const double seconds = seconds_for_each(turns, [&] { all_turns(), finish(); }, [&] { vl::copy(x, y).wait(); });
    return timed_value{seconds, number_of(vl::read(y.end() - 1))};
  };
  const auto chain = vl::record(body);
  rows.start("dot and update, 2^" + std::to_string(log2_size), timed([&] { chain.repeat(turns); }));
  rows.add("calls", timed([&] {
             for (int turn = 0; turn < turns; ++turn) body();
           }));
  if constexpr (with_cuda) {
    if (is_beside_cuda()) rows.add("CUDA graph", perf::graph_dot_and_update(x.size(), turns));
  }
}

void conjugate_gradient(table& rows, int side, int turns) {
  const sparse_matrix a = poisson(side);
  const std::vector<double> b(a.rows(), 1.0);
  solver state(a, b);
  vl::future<double> rr;
  const auto timed = [&](const auto& all_turns) {
    const double seconds = seconds_for_each(
        turns, [&] { (rr = all_turns()).wait(); },
        [&] {
          vl::fill(state.r, 1.0);
          vl::fill(state.p, 1.0).wait();
        });
    return timed_value{seconds, number_of(rr)};
  };
  const auto first = static_cast<double>(b.size());
  rows.start("conjugate gradients, " + std::to_string(side), timed([&] { return state.step.repeat(turns, first); }));
  rows.add("repeat_while", timed([&] { return vl::get<0>(state.step.repeat_while(_1 > 0.0, turns, first)); }));
  if constexpr (with_cuda) {
    if (is_beside_cuda()) rows.add("CUDA graph", perf::graph_conjugate_gradient(a, b, turns));
  }
  if constexpr (with_eigen) {
    if (vl::default_queue().device().is_cpu()) rows.add("Eigen", perf::eigen_conjugate_gradient(a, b, turns));
  }
}

void through_temporaries(table& rows, int log2_size) {
  const vl::vector<unsigned> in(vl::views::iota(0U, 1U << log2_size));
  const auto mix = [](unsigned step) { return (_1 ^ (_1 >> 3U)) + step; };
  const auto chain = vl::record([&] {
    vl::vector<unsigned> last(in | vl::views::transform(mix(0)));
    for (unsigned step = 1; step < 8; ++step) last = vl::vector<unsigned>(last | vl::views::transform(mix(step)));
    return vl::reduce(last);
  });
  const auto by_hand = [&](auto x) {
    for (unsigned step = 0; step < 8; ++step) x = mix(step)(x);
    return x;
  };
  const auto timed = [&](const auto& call) {
    return timed_value{seconds_for_each(1, [&] { call().wait(); }), number_of(call())};
  };
  rows.start("eight steps and a sum, 2^" + std::to_string(log2_size), timed(chain));
  rows.add("one call", timed([&] { return vl::transform_reduce(in, 0U, std::plus<>{}, by_hand); }));
}

void counting(table& rows) {
  std::vector<unsigned> keys(std::size_t{1} << 16U);
  std::ranges::generate(keys, [engine = std::mt19937()]() mutable { return static_cast<unsigned>(engine() >> 12U); });
  const vl::vector<unsigned> in(keys);
  vl::vector<unsigned> kept(keys.size());
  vl::vector<unsigned> distinct(keys.size());
  vl::vector<unsigned> counts(keys.size());
  const auto body = [&] {
    const auto end = vl::copy_if(in, kept, _1 % 2U != 0U);
    vl::sort(kept.begin(), end);
    const auto last =
        vl::get<1>(vl::reduce_by_key(kept.begin(), end, vl::views::constant(1U, keys.size()), distinct, counts));
    return vl::transform(counts.begin(), last, counts, vl::reduce(counts.begin(), last) / _1);
  };
  const auto timed = [&](const auto& call) {
    return timed_value{seconds_for_each(1, [&] { call().wait(); }), number_of(vl::reduce(counts.begin(), call(), 0.0))};
  };
  rows.start("copy_if to transform, 2^16", timed(vl::record(body)));
  rows.add("calls", timed(body));
  if constexpr (with_cuda) {
    if (is_beside_cuda()) rows.add("Thrust", perf::thrust_counting(keys));
  }
}

}  // namespace

int main(int argc, char** /*argv*/) {
  const bool is_quick = argc > 1;
  const bool on_cpu = vl::default_queue().device().is_cpu();
  std::printf("%s\nMicroseconds for one turn of the chain; then each peer's, and its ratio to that",
              vl::default_queue().device().name().c_str());
  table rows;
  for (const int log2_size : is_quick ? std::vector{14} : std::vector{14, 18, 20, 22})
    dot_and_update(rows, log2_size, 200);
  conjugate_gradient(rows, 128, 200);
  if (!is_quick) conjugate_gradient(rows, 2048, on_cpu ? 10 : 200);
  through_temporaries(rows, is_quick ? 16 : 26);
  if (!is_quick) counting(rows);
  std::puts("");
  return rows.is_right ? 0 : 1;
}
