// Prints the most frequent words of a file as `count<TAB>word`, ties in byte order.
// Splitting, sorting, counting and ranking are one chain on the device, with one wait at its end.
#include <getopt.h>

#include <algorithm>
#include <array>
#include <boost/describe/class.hpp>
#include <cerrno>
#include <charconv>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <iostream>
#include <limits>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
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

namespace {

/// A file's bytes with a space before and after them, so that no kernel needs to test for either end.
using padded_text = std::vector<std::uint8_t>;
constexpr std::size_t largest_file = std::numeric_limits<std::uint32_t>::max() - 2;

// Generic, so that both the host and the device can run them.
constexpr auto is_space = [](auto byte) { return (byte == ' ') || (byte >= '\t' && byte <= '\r'); };
constexpr auto starts_word = [](auto before, auto byte) { return is_space(before) && !is_space(byte); };

vl::future<std::vector<tally>> most_frequent(const padded_text& bytes, std::size_t top, const vl::command_queue& q) {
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

std::error_code read_padded(const std::string& path, padded_text& text) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(path == "-" ? stdin : std::fopen(path.c_str(), "rb"));
  if (!file) return {errno, std::generic_category()};

  std::error_code no_size;  // as with a pipe
  if (const auto size = std::filesystem::file_size(path, no_size); !no_size) {
    if (size > largest_file) return make_error_code(std::errc::file_too_large);
    text.reserve(size + 2);
  }
  text.push_back(' ');
  std::array<std::uint8_t, 1 << 16> chunk;
  while (const std::size_t n = std::fread(chunk.data(), 1, chunk.size(), file.get())) {
    if (text.size() - 1 + n > largest_file) return make_error_code(std::errc::file_too_large);
    text.insert(text.end(), chunk.data(), chunk.data() + n);
  }
  if (std::ferror(file.get())) return {errno, std::generic_category()};
  text.push_back(' ');
  return {};
}

void print(std::span<const tally> tallies, const padded_text& text) {
  for (const auto [start, count] : tallies) {
    const auto first = text.begin() + start;
    std::cout << count << '\t';
    std::cout.write(reinterpret_cast<const char*>(&*first), std::find_if(first, text.end(), is_space) - first) << '\n';
  }
}

std::optional<std::size_t> parse_count(std::string_view text) {
  std::size_t count = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), count);
  return error == std::errc{} && end == text.end() ? std::optional(count) : std::nullopt;
}

int fail(const std::string& message, int status = 1) {
  std::cerr << "word_count: " << message << '\n';
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  const std::string usage = "usage: word_count [--top N] FILE";
  const option options[] = {{"top", required_argument, nullptr, 't'}, {"help", no_argument, nullptr, 'h'}, {}};
  std::size_t top = 10;
  for (int flag = 0; (flag = getopt_long(argc, argv, "h", options, nullptr)) != -1;) {
    if (flag == 'h') {
      std::cout << usage << "\nPrints the N (default 10) most frequent words of FILE; - is standard input.\n";
      return 0;
    }
    if (flag != 't') return fail(usage, 2);
    const auto count = parse_count(optarg);
    if (!count) return fail("--top takes a whole number from 0 to 2^64 - 1, not '" + std::string(optarg) + "'", 2);
    top = *count;
  }
  if (optind != argc - 1) return fail(usage, 2);

  const std::string path = argv[optind];
  padded_text text;
  if (const std::error_code error = read_padded(path, text)) {
    return fail(path + ": " + error.message() + (error == std::errc::file_too_large ? " (the limit is 4 GiB)" : ""));
  }

  const vl::command_queue q = vl::default_queue();
  const auto began = std::chrono::steady_clock::now();
  // Recorded calls build their kernels side by side, which shortens the first run on a machine.
  const auto chain = vl::record([&] { return most_frequent(text, top, q); }, q);
  const vl::result<std::vector<tally>> tallies = chain().get();
  const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - began;
  q.finish();  // After a refusal, the upload may still have `text`.
  if (!tallies) return fail(tallies.error().message());

  print(*tallies, text);
  if (!std::cout.flush()) return fail("cannot write the output");
  std::cerr << q.device().name() << ": " << text.size() - 2 << " bytes in " << elapsed.count() << " ms\n";
  return 0;
}
