// Finds the most frequent words of a text, ties in byte order.
// Splitting, sorting, counting and ranking are one chain on the device, with one wait at its end.
#pragma once

#include <algorithm>
#include <boost/describe/class.hpp>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <numeric>
#include <string_view>
#include <utility>
#include <vector>
#include <volley/volley.hpp>

namespace vl = volley;

/// A word in the text. `head` and `tail` order most words without a look at the text: together they hold the first
/// 11 bytes, big-endian and padded with zeros, and then the length, capped at 12.
struct word {
  std::uint64_t head;
  std::uint32_t tail;
  std::uint32_t start;
};
BOOST_DESCRIBE_STRUCT(word, (), (head, tail, start))

struct tally {
  std::uint32_t start;
  std::uint32_t count;
};
BOOST_DESCRIBE_STRUCT(tally, (), (start, count))

/// A file's bytes with a space before and after them, so that no kernel needs to test for either end.
using padded_text = std::vector<std::uint8_t>;
inline constexpr std::size_t largest_text = std::numeric_limits<std::uint32_t>::max() - 2;

// Generic, so that both the host and the device can run them.
inline constexpr auto is_space = [](auto byte) { return (byte == ' ') || (byte >= '\t' && byte <= '\r'); };
inline constexpr auto starts_word = [](auto before, auto byte) { return is_space(before) && !is_space(byte); };

inline vl::future<std::vector<tally>> most_frequent(const padded_text& bytes, std::size_t top,
                                                    const vl::command_queue& q) {
  vl::vector<std::uint8_t> device_text(bytes.size(), vl::uninitialized, q);
  vl::copy(vl::borrow(bytes), device_text, q);
  const auto text = device_text.view();

  const auto word_at = [=](auto start) {
    vl::expr<std::uint64_t> head = 0;
    vl::expr<std::uint32_t> tail = 0;
    vl::expr<std::uint32_t> length = 0;
    vl::while_([&] { return length < 12 && !is_space(text[start + length]); },
               [&] {
                 const vl::expr<std::uint64_t> byte = text[start + length];
                 vl::if_(length < 8, [&] { head |= byte << (56 - 8 * length); });
                 vl::if_(length >= 8 && length < 11, [&] { tail |= byte << (88 - 8 * length); });
                 ++length;
               });
    return vl::make<word>(head, tail | length, start);
  };
  // Orders two words whose heads and tails are equal by the rest of their text, as strcmp would.
  const auto compare_rest = [=](const auto& a, const auto& b) {
    const auto letter = [&](auto at) { return vl::if_else(is_space(text[at]), -1, text[at]); };
    auto x = a[&word::start] + 11;
    auto y = b[&word::start] + 11;
    vl::expr<int> order = 0;
    vl::if_((a[&word::tail] & 0xFF) == 12 && x != y, [&] {
      vl::while_([&] { return letter(x) == letter(y) && letter(x) >= 0; }, [&] { ++x, ++y; });
      order = letter(x) - letter(y);
    });
    return order;
  };
  const auto key = [](const auto& w) {
    return vl::make<std::pair<std::uint64_t, std::uint32_t>>(w[&word::head], w[&word::tail]);
  };
  const auto precedes = [=](auto a, auto b) {
    return vl::if_else(key(a) == key(b), compare_rest(a, b) < 0, key(a) < key(b));
  };
  const auto same = [=](auto a, auto b) { return key(a) == key(b) && compare_rest(a, b) == 0; };

  // The bound that the size alone gives, a word in every second byte, would take several times the memory.
  const std::size_t capacity =
      std::transform_reduce(bytes.begin(), bytes.end() - 1, bytes.begin() + 1, 0U, std::plus<>{}, starts_word);

  vl::vector<std::uint32_t> starts(capacity, vl::uninitialized, q);
  const auto positions = vl::views::iota(std::uint32_t{1}, static_cast<std::uint32_t>(bytes.size()));
  const auto starts_end = vl::copy_if(positions, starts, [=](auto i) { return starts_word(text[i - 1], text[i]); }, q);

  vl::vector<word> words(capacity, vl::uninitialized, q);
  const auto words_end = vl::transform(starts.begin(), starts_end, words.begin(), word_at, q);
  vl::sort(words.begin(), words_end, precedes, q);

  vl::vector<word> distinct(capacity, vl::uninitialized, q);
  vl::vector<std::uint32_t> counts(capacity, vl::uninitialized, q);
  const auto ends = vl::reduce_by_key(words.begin(), words_end, vl::views::constant(std::uint32_t{1}, capacity).begin(),
                                      distinct.begin(), counts.begin(), std::plus<>{}, same, q);

  // A rank is the inverted count above the word's place in byte order, so ascending ranks are the order to print.
  vl::vector<std::uint64_t> ranks(capacity, vl::uninitialized, q);
  const auto ranks_end = vl::transform(
      counts.begin(), vl::get<1>(ends), vl::views::iota(std::uint64_t{0}, std::uint64_t{capacity}).begin(),
      ranks.begin(), [](auto count, auto place) { return vl::cast<std::uint64_t>(~count) << 32 | place; }, q);
  vl::sort(ranks.begin(), ranks_end, q);

  const auto tally_of = [in_order = distinct.view()](auto rank) {
    return vl::make<tally>(in_order[vl::cast<std::uint32_t>(rank)][&word::start], ~vl::cast<std::uint32_t>(rank >> 32));
  };
  vl::vector<tally> best(std::min(top, capacity), vl::uninitialized, q);
  const auto best_end = vl::copy_n(vl::views::transform(ranks, tally_of).begin(),
                                   vl::min(vl::distance(ranks.begin(), ranks_end), best.size()), best.begin(), q);
  return vl::to_host(best.begin(), best_end, q);
}

inline vl::result<std::vector<tally>> count_words(const padded_text& text, std::size_t top,
                                                  const vl::command_queue& q) {
  // Recorded calls build their kernels side by side, which shortens the first run on a machine.
  const auto chain = vl::record([&] { return most_frequent(text, top, q); }, q);
  vl::result<std::vector<tally>> tallies = chain().get();
  q.finish();  // After a refusal, the upload may still have `text`.
  return tallies;
}

inline std::string_view word_of(const tally& counted, const padded_text& text) {
  const auto first = text.begin() + counted.start;
  return {reinterpret_cast<const char*>(&*first),
          static_cast<std::size_t>(std::find_if(first, text.end(), is_space) - first)};
}
