#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

#include <volley/detail/algorithm/random.hpp>
#include <volley/detail/core/device_array.hpp>

#include <volley/detail/primitive/map.hpp>
#include <volley/detail/primitive/sort.hpp>

#include "core/recording.hpp"
#include "ir/indices.hpp"

namespace volley::detail {

namespace {

/// Probabilities are multiples of 2^-63, so that 1 is one of them.
constexpr std::uint64_t certain = std::uint64_t{1} << 63U;

term word_constant(std::uint64_t value) { return constant(index_type(), &value); }

/// Counts the runs of the chain that is being recorded.
term run_number(const queue_ptr& queue) {
  recording& body = *recording::live;
  if (body.run_number) return body.run_number;
  call self("random", queue);
  const sequence counter = [&] {
    const recording::scope now(nullptr);
    call start("random", self.state().queue);
    sequence cell = start.temporary(index_type(), 1);
    map(start, repeated(index_literal(0), 1), cell);
    self.fail(start.state().failure);
    return cell;
  }();
  body.run_number = evaluate(self, index_after(self.value_of(counter)));
  map(self, repeated(body.run_number, 1), counter);
  return body.run_number;
}

/// Each run of a chain has another key, and so a stream of its own.
term key_of(const draws& from) {
  term seed = word_constant(from.seed);
  if (recording::live == nullptr) return seed;
  return index_plus(seed, operate(index_type(), "*", run_number(from.queue), word_constant(0x9E3779B97F4A7C15)));
}

/// `draw(seed, block)` for each element.
sequence drawn(const draws& from, const type& of, const binary& draw, lineage origin = {}) {
  origin.queue = from.queue;
  const std::uint64_t first = (from.position + words_per_block - 1) / words_per_block;
  return tabulated(of, from.size, std::move(origin), [draw, first, seed = key_of(from)](const term& index) {
    return draw(seed, index_plus(word_constant(first), index));
  });
}

sequence refused(const type& of, const char* reason) {
  return failed_sequence(of, error(errc::invalid_argument, reason));
}

bool is_float(const type& of) { return of.size == sizeof(float); }

bool is_finite_in(const type& of, double value) {
  return std::abs(value) <= (is_float(of) ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max());
}

term real_constant(const type& of, double value) {
  if (!is_float(of)) return constant(of, &value);
  const auto narrow = static_cast<float>(value);
  return constant(of, &narrow);
}

/// In `[0, values)`, where 0 stands for 2^64.
term below(const term& seed, const term& block, std::uint64_t values) {
  const std::uint64_t rejected = values == 0 ? 0 : (0 - values) % values;
  return builtin(index_type(), "vl_random_below", {seed, block, word_constant(values), word_constant(rejected)});
}

std::uint64_t threshold_of(double probability) { return static_cast<std::uint64_t>(std::ldexp(probability, 63)); }

/// Uses the half of the block that `below` does not.
term toss(const term& seed, const term& block, const term& threshold) {
  const term bits = builtin(index_type(), "vl_random_high_half", {seed, block});
  return ordered(operate(index_type(), ">>", bits, index_literal(1)), threshold);
}

/// A column gives its own index if a toss against `threshold` wins, else `alias`.
struct column {
  std::uint64_t threshold = certain;
  std::uint64_t alias = 0;
};

/// Vose's alias method: each column that is short of the mean is filled up from one that is over it.
std::vector<column> alias_table(std::span<const double> weights, double total) {
  std::vector<column> table(weights.size());
  std::vector<double> heights;
  std::vector<std::size_t> under;
  std::vector<std::size_t> over;
  for (const double weight : weights) {
    const double height = weight / total * static_cast<double>(weights.size());
    (height < 1 ? under : over).push_back(heights.size());
    heights.push_back(height);
  }
  while (!under.empty() && !over.empty()) {
    const std::size_t taker = under.back();
    const std::size_t giver = over.back();
    under.pop_back();
    table[taker] = {threshold_of(heights[taker]), giver};
    heights[giver] = (heights[giver] + heights[taker]) - 1;
    if (heights[giver] < 1) {
      over.pop_back();
      under.push_back(giver);
    }
  }
  return table;
}

}  // namespace

const queue_ptr& queue_of(const call& self) { return self.state().queue; }

sequence random_words(const draws& from) {
  const type& word = unsigned_type(4);
  return tabulated(word, from.size, {.queue = from.queue},
                   [&word, seed = key_of(from), first = from.position](const term& index) {
                     const term position = index_plus(word_constant(first), index);
                     return builtin(word, "vl_random_word", {seed, position});
                   });
}

sequence uniform_integers(const draws& from, const type& of, std::uint64_t low, std::uint64_t high) {
  const std::uint64_t sign = of.kind == type_kind::signed_integer ? std::uint64_t{1} << 63U : 0;
  if ((high ^ sign) < (low ^ sign)) return refused(of, "uniform_int_distribution: a is greater than b");
  return drawn(from, of, [low, high](const term& seed, const term& block) {
    return index_plus(word_constant(low), below(seed, block, high - low + 1));
  });
}

sequence uniform_reals(const draws& from, const type& of, double low, double high) {
  if (low > high || !is_finite_in(of, high - low))
    return refused(of, "uniform_real_distribution: b - a must be finite and not negative");
  // Rounding could otherwise reach the end, which is excluded.
  const double last =
      is_float(of) ? std::nextafter(static_cast<float>(high), static_cast<float>(low)) : std::nextafter(high, low);
  return drawn(from, of, [&of, low, high, last](const term& seed, const term& block) {
    const term unit = builtin(of, is_float(of) ? "vl_random_unit_float" : "vl_random_unit_double", {seed, block});
    const term value = builtin(of, "fma", {unit, real_constant(of, high - low), real_constant(of, low)});
    return builtin(of, "fmin", {value, real_constant(of, last)});
  });
}

sequence normal_reals(const draws& from, const type& of, double mean, double deviation) {
  if (deviation < 0 || !std::isfinite(deviation) || !std::isfinite(mean))
    return refused(of, "normal_distribution: the mean and the deviation must be finite, the deviation not negative");
  return drawn(from, of, [&of, mean, deviation](const term& seed, const term& block) {
    const term value = builtin(of, is_float(of) ? "vl_random_normal_float" : "vl_random_normal_double", {seed, block});
    return builtin(of, "fma", {value, real_constant(of, deviation), real_constant(of, mean)});
  });
}

sequence coin_tosses(const draws& from, double probability) {
  if (probability < 0 || probability > 1 || std::isnan(probability))
    return refused(bool_type(), "bernoulli_distribution: the probability must lie between 0 and 1");
  return drawn(from, bool_type(), [threshold = threshold_of(probability)](const term& seed, const term& block) {
    return toss(seed, block, word_constant(threshold));
  });
}

sequence weighted_choices(const draws& from, const type& of, std::span<const double> weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (total <= 0 || !std::isfinite(total) || std::ranges::min(weights) < 0)
    return refused(of, "discrete_distribution: no weight may be negative, and their sum must be positive and finite");
  const std::size_t value_bits = 8 * of.size - (of.kind == type_kind::signed_integer ? 1 : 0);
  if (value_bits < 64 && (weights.size() - 1) >> value_bits != 0)
    return refused(of, "discrete_distribution: the result type is too narrow for so many weights");

  const std::vector<column> table = alias_table(weights, total);
  const type& entry = pair_type(index_type(), index_type());
  const sequence columns = [&] {
    const queue_ptr queue = from.queue || recording::live == nullptr ? from.queue : recording::live->queue;
    const recording::scope now(nullptr);
    const device_array uploaded("discrete_distribution", entry, host_sequence(entry, table.data(), table.size()),
                                queue);
    return sequence(uploaded.array()).scattered();
  }();
  const auto draw = [columns, size = table.size()](const term& seed, const term& block) {
    const term index = below(seed, block, size);
    const term picked = columns.load(index);
    return choose(toss(seed, block, member(picked, 0)), index, member(picked, 1));
  };
  return drawn(from, of, draw, columns.origin());
}

void shuffle(call& self, const sequence& elements, const draws& from) {
  const auto key = [](const term& seed, const term& block) {
    return builtin(index_type(), "vl_random_high_half", {seed, block});
  };
  sort_by_random_keys(self, drawn(from, index_type(), key), elements);
}

std::uint64_t next_shuffle_seed() {
  static std::atomic<std::uint64_t> next = 0x9E3779B97F4A7C15;  // Far from the seeds that people choose.
  return next++;
}

}  // namespace volley::detail
