// Volley's side of the nine primitives, through its public API.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <utility>
#include <volley/volley.hpp>

#include "variants.hpp"

namespace perf {

BOOST_DESCRIBE_STRUCT(triple, (), (a, b, c))

namespace on_volley {

namespace vl = volley;

inline const vl::command_queue& queue() {
  static const vl::command_queue instance = vl::default_queue();
  return instance;
}

inline peer make_peer(std::vector<benchmark_case> cases) {
  if (queue().error()) {
    std::cerr << queue().error().message() << '\n';
    std::exit(EXIT_FAILURE);
  }
  return {"volley", queue().device().name(), queue().device().is_gpu(), std::move(cases)};
}

void finish(trial& t, const auto& call) {
  if (const auto outcome = call.wait(); !outcome) t.fail(outcome.error().message());
}

/// Times `call`, which gives a future, and returns the last one. The time of a fallback would mislead, so it fails.
auto time_call(trial& t, auto call, const std::function<void()>& restore = [] {}) {
  t.time([&] { finish(t, call()); }, restore);
  restore();
  auto last = call();
  if (last.wait() && last.report().fell_back) t.fail("fell back to " + last.report().strategy);
  return last;
}

/// An element as an integer.
template <class T>
auto key_of(const vl::expr<T>& value) {
  if constexpr (std::is_same_v<T, triple>) {
    return value[&triple::a];
  } else if constexpr (std::is_floating_point_v<T>) {
    return vl::cast<std::int32_t>(value);
  } else {
    return value;
  }
}

template <class T>
vl::expr<T> element_from(const auto& key) {
  if constexpr (std::is_same_v<T, triple>) {
    return vl::make<triple>(key, key, key);
  } else if constexpr (std::is_same_v<T, std::uint64_t>) {
    return key * std::uint64_t{0x100000001};
  } else {
    return vl::cast<T>(key);
  }
}

struct add {
  template <class T>
  auto operator()(const vl::expr<T>& x, const vl::expr<T>& y) const {
    if constexpr (std::is_same_v<T, triple>) {
      return vl::make<triple>(x[&triple::a] + y[&triple::a], x[&triple::b] + y[&triple::b],
                              x[&triple::c] + y[&triple::c]);
    } else {
      return x + y;
    }
  }
};

void record_value(trial& t, const auto& value) {
  const auto outcome = value.get();
  outcome ? t.record(*outcome) : t.fail(outcome.error().message());
}

void record(trial& t, const auto& first, const auto& last) {
  const auto indices = vl::views::iota(std::uint64_t{0}, std::uint64_t{1} << 32U);
  const auto term = [](auto value, auto index) { return digest_term{}(vl::cast<std::uint64_t>(key_of(value)), index); };
  record_value(t, vl::transform_reduce(first, last, indices.begin(), std::uint64_t{0}, std::plus<>{}, term, queue()));
}

/// Elements laid out as the variant says.
template <class Variant, class T = typename Variant::type>
class column {
 public:
  explicit column(std::size_t size)
      : storage_(size + Variant::offset, vl::uninitialized, queue()), all_(vl::subrange(begin(), storage_.end())) {}

  column(std::size_t size, auto pattern, std::uint32_t first_index = 0) : column(size) {
    const auto indices = vl::views::iota(first_index, static_cast<std::uint32_t>(first_index + size));
    vl::transform(indices, all_, [=](auto index) { return element_from<T>(pattern(index)); }, queue());
    if constexpr (Variant::kind == input_kind::pending || Variant::kind == input_kind::one_percent) {
      const auto used = vl::count_if(vl::views::iota(std::size_t{0}, size), vl::_1 < Variant::used(size), queue());
      all_ = vl::subrange(begin(), vl::copy_n(begin(), used, begin(), queue()));
    }
  }

  vl::iterator<T> begin() { return storage_.begin() + Variant::offset; }
  [[nodiscard]] const vl::range<T>& all() const { return all_; }

  [[nodiscard]] auto input() const {
    if constexpr (Variant::kind == input_kind::lazy) {
      return vl::views::transform(all_, halve{});
    } else {
      return all_;
    }
  }

 private:
  vl::vector<T> storage_;
  vl::range<T> all_;
};

template <class Variant>
struct cases {
  using element = typename Variant::type;
  using elements = column<Variant>;
  using indices = column<Variant, std::uint32_t>;
  using pattern = typename Variant::pattern;
  using terms = typename Variant::terms;

  static void transform(trial& t) {
    const elements in(t.size(), terms{});
    elements out(t.size());
    const auto change = [](auto x) {
      if constexpr (std::is_same_v<element, triple>) {
        return add{}(x, x);
      } else {
        return scale_and_shift{}(x);
      }
    };
    record(t, out.begin(),
           time_call(t, [&, from = in.input()] { return vl::transform(from, out.begin(), change, queue()); }));
  }

  static void reduce(trial& t) {
    const elements in(t.size(), terms{});
    const auto sum = vl::views::constant(
        time_call(t, [from = in.input()] { return vl::reduce(from, element{}, add{}, queue()); }), 1);
    record(t, sum.begin(), sum.end());
  }

  static void inclusive_scan(trial& t) {
    const elements in(t.size(), terms{});
    elements out(t.size());
    record(t, out.begin(),
           time_call(t, [&, from = in.input()] { return vl::inclusive_scan(from, out.begin(), add{}, queue()); }));
  }

  static void copy_if(trial& t) {
    const elements in(t.size(), pattern{});
    elements out(t.size());
    const auto keeps = [](auto x) { return is_odd{}(key_of(x)); };
    record(t, out.begin(),
           time_call(t, [&, from = in.input()] { return vl::copy_if(from, out.begin(), keeps, queue()); }));
  }

  static void reduce_by_key(trial& t) {
    const indices keys(t.size(), runs_of_16{});
    elements values(t.size(), terms{});
    indices run_keys(t.size());
    elements sums(t.size());
    const auto ends = time_call(t, [&, from = keys.input()] {
      return vl::reduce_by_key(from, values.begin(), run_keys.begin(), sums.begin(), add{}, queue());
    });
    record(t, run_keys.begin(), vl::get<0>(ends));
    record(t, sums.begin(), vl::get<1>(ends));
  }

  static void merge(trial& t) {
    const std::size_t half = t.size() / 2;
    const elements first(half, pattern{});
    const elements second(half, pattern{}, static_cast<std::uint32_t>(half));
    elements out(t.size());
    vl::sort(first.all(), queue());
    vl::sort(second.all(), queue());
    record(t, out.begin(),
           time_call(t, [&, a = first.input(), b = second.input()] { return vl::merge(a, b, out.begin(), queue()); }));
  }

  static void sort_with(trial& t, auto order) {
    const elements in(t.size(), pattern{});
    const elements work(t.size(), pattern{});
    time_call(
        t, [&] { return vl::sort(work.all(), order, queue()); },
        [&] { finish(t, vl::copy(in.all(), work.all().begin(), queue())); });
    record(t, work.all().begin(), work.all().end());
  }

  static void sort(trial& t) { sort_with(t, vl::less); }
  static void sort_comparator(trial& t) {
    sort_with(t, [](auto a, auto b) { return masked_less{}(key_of(a), key_of(b)); });
  }

  static void sort_by_key(trial& t) {
    const elements in(t.size(), pattern{});
    const indices order(t.size(), own_index{});
    elements work(t.size(), pattern{});
    indices values(t.size(), own_index{});
    const auto restore = [&] {
      finish(t, vl::copy(in.all(), work.begin(), queue()));
      finish(t, vl::copy(order.all(), values.begin(), queue()));
    };
    time_call(t, [&] { return vl::sort_by_key(work.all(), values.begin(), queue()); }, restore);
    record(t, work.begin(), work.all().end());
    record(t, values.begin(), values.all().end());
  }

  /// Keeps the odd keys, counts each, and divides the counts' total by each count.
  static void chain(trial& t) {
    const elements in(t.size(), [](auto index) { return random_key{}(index) >> 12U; });
    elements kept(t.size());
    elements keys(t.size());
    elements counts(t.size());
    const auto ones = vl::views::constant(element{1}, t.size());
    record(t, counts.begin(), time_call(t, [&] {
             const auto end = vl::copy_if(in.all(), kept.begin(), is_odd{}, queue());
             vl::sort(kept.begin(), end, queue());
             const auto counts_end =
                 vl::get<1>(vl::reduce_by_key(kept.begin(), end, ones, keys.begin(), counts.begin(), queue()));
             const auto total = vl::reduce(counts.begin(), counts_end, queue());
             return vl::transform(counts.begin(), counts_end, counts.begin(), total / vl::_1, queue());
           }));
  }
};

}  // namespace on_volley
}  // namespace perf
