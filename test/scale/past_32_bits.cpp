// The primitives on 2^32 + 5 elements, every one of which the host checks. It needs 33 GiB of device memory.
// Usage: past_32_bits [ELEMENTS] [--gtest_filter=...]
#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>
#include <iostream>
#include <numeric>
#include <span>
#include <thread>
#include <vector>

#include "scale/arguments.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

using u32 = std::uint32_t;
using u64 = std::uint64_t;

std::size_t n = 0;
constexpr std::size_t chunk = std::size_t{1} << 22;

constexpr auto mixed = [](auto x) {
  const auto once = (x + u64{1}) * u64{0x9E3779B97F4A7C15};
  return (once ^ once >> 32U) * u64{0xD6E8FEB86659FD93};
};

/// Depends on all bits of the index, so that an index cut to 32 bits gives a wrong element.
u32 element(u64 i) { return static_cast<u32>(mixed(i) >> 32U); }

auto indices() { return views::iota(u64{0}, u64{n}); }

vector<u32> elements() {
  return vector<u32>(views::transform(indices(), [](auto i) { return vl::cast<u32>(mixed(i) >> 32U); }));
}

/// `measure(first, end)` of each chunk of `size` positions, worked out on all cores.
template <class Measure>
std::vector<u64> by_chunk(std::size_t size, const Measure& measure) {
  std::vector<u64> results((size + chunk - 1) / chunk);
  std::atomic<std::size_t> next = 0;
  std::vector<std::jthread> threads(std::max(std::thread::hardware_concurrency(), 1U));
  for (std::jthread& each : threads) {
    each = std::jthread([&] {
      for (std::size_t k = next++; k < results.size(); k = next++)
        results[k] = measure(k * chunk, std::min((k + 1) * chunk, size));
    });
  }
  threads.clear();
  return results;
}

u64 total(const std::vector<u64>& terms) { return std::reduce(terms.begin(), terms.end()); }

/// The sums of `term(i)` over each chunk.
template <class Term>
std::vector<u64> chunk_sums(const Term& term) {
  return by_chunk(n, [&](std::size_t first, std::size_t end) {
    u64 sum = 0;
    for (std::size_t i = first; i < end; ++i) sum += term(i);
    return sum;
  });
}

std::vector<u64> sums_before(std::vector<u64> terms) {
  std::exclusive_scan(terms.begin(), terms.end(), terms.begin(), u64{0});
  return terms;
}

/// Pinned, since a GPU would otherwise spend most of the run on these copies.
template <class T>
pinned_vector<T> fetch(const vector<T>& from, std::size_t first, std::size_t end) {
  pinned_vector<T> part(chunk + 1);
  const auto at = [&](std::size_t i) { return from.begin() + static_cast<std::ptrdiff_t>(i); };
  EXPECT_OK(vl::copy(at(first), at(end), part));
  return part;
}

TEST(Scale, Reduce) {
  const vector<u32> in = elements();
  const auto sum = vl::reduce(in, u64{0});
  EXPECT_FIRST_CHOICE(sum);
  EXPECT_EQ(value_of(sum), total(chunk_sums(element)));
  // An operator that is not commutative takes another path through the kernel.
  EXPECT_EQ(value_of(vl::reduce(in, 0U, [](auto, auto later) { return later; })), element(n - 1));
}

TEST(Scale, Scan) {
  const vector<u32> in = elements();
  vector<u32> out(n);
  EXPECT_FIRST_CHOICE(vl::inclusive_scan(in, out));
  const std::vector<u64> carries = sums_before(chunk_sums(element));
  const auto wrong = [&](std::size_t first, std::size_t end) {
    const auto part = fetch(out, first, end);
    const u32* got = part.data();
    auto sum = static_cast<u32>(carries[first / chunk]);
    u64 count = 0;
    for (std::size_t i = first; i < end; ++i) count += *got++ != (sum += element(i));
    return count;
  };
  EXPECT_EQ(total(by_chunk(n, wrong)), 0U);
}

/// Gives the number kept.
u64 expect_copy_of_those_from(u32 least) {
  const vector<u32> in = elements();
  vector<u32> out(n);
  const auto out_end = vl::copy_if(in, out, _1 >= least);
  EXPECT_FIRST_CHOICE(out_end);
  const std::vector<u64> counts = chunk_sums([=](u64 i) { return element(i) >= least; });
  EXPECT_EQ(static_cast<u64>(value_of(out_end) - out.begin()), total(counts));
  const std::vector<u64> starts = sums_before(counts);
  const auto wrong = [&](std::size_t first, std::size_t end) {
    const auto part = fetch(out, starts[first / chunk], starts[first / chunk] + counts[first / chunk]);
    const u32* got = part.data();
    u64 count = 0;
    for (std::size_t i = first; i < end; ++i) {
      const bool kept = element(i) >= least;
      count += static_cast<u64>(kept) & static_cast<u64>(*got != element(i));
      got += kept;
    }
    return count;
  };
  EXPECT_EQ(total(by_chunk(n, wrong)), 0U);
  return total(counts);
}

TEST(Scale, CopyIfOfHalf) { expect_copy_of_those_from(1U << 31U); }

TEST(Scale, CopyIfOfSoManyThatTheirNumberNeeds33Bits) { EXPECT_GE(expect_copy_of_those_from(1), n - 5); }

TEST(Scale, ReduceByKeyOfSoManyRuns) {
  // The first run has two elements, and every other one.
  const auto keys = views::transform(indices(), vl::max(_1, u64{1}));
  const vector<u32> in = elements();
  vector<u32> out(n);
  const auto ends = vl::reduce_by_key(keys, in, vl::discard, out);
  EXPECT_FIRST_CHOICE(ends);
  EXPECT_EQ(static_cast<u64>(value_of(vl::get<1>(ends)) - out.begin()), n - 1);
  const auto wrong = [&](std::size_t first, std::size_t end) {
    const auto part = fetch(out, first, end);
    const u32* got = part.data();
    u64 count = 0;
    for (std::size_t i = first; i < end; ++i) count += *got++ != element(i + 1) + (i == 0 ? element(0) : 0);
    return count;
  };
  EXPECT_EQ(total(by_chunk(n - 1, wrong)), 0U);
}

/// `keys` are in order, and have the digest of `original(i)`, which no order changes.
template <class T, class Original, class Less>
void expect_sorted(const vector<T>& keys, const Original& original, const Less& less) {
  std::atomic<std::size_t> unsorted_chunks = 0;
  const auto digest = [&](std::size_t first, std::size_t end) {
    const std::size_t with_next = std::min(end + 1, n);
    const auto part = fetch(keys, first, with_next);
    unsorted_chunks += !std::is_sorted(part.data(), part.data() + (with_next - first), less);
    u64 sum = 0;
    for (const T key : std::span(part.data(), end - first)) sum += mixed(key);
    return sum;
  };
  EXPECT_EQ(total(by_chunk(n, digest)), total(chunk_sums([&](u64 i) { return mixed(original(i)); })));
  EXPECT_EQ(unsorted_chunks, 0U);
}

TEST(Scale, Sort) {
  vector<u32> keys = elements();
  EXPECT_FIRST_CHOICE(vl::sort(keys));
  expect_sorted(keys, element, std::less<>());
}

TEST(Scale, SortWithAComparator) {
  const auto less = [](auto a, auto b) { return !((a ^ 5U) >= (b ^ 5U)); };
  vector<u32> keys = elements();
  EXPECT_FIRST_CHOICE(vl::sort(keys, less));
  expect_sorted(keys, element, less);
}

TEST(Scale, SortOfBytesOfWhichNearlyAllAreEqual) {
  const auto original = [](u64 i) -> std::uint8_t { return i == 0 ? 9 : i == n - 1 ? 1 : 7; };
  vector<std::uint8_t> keys(n, original(1));
  vl::write(keys.begin(), original(0));
  vl::write(keys.end() - 1, original(n - 1));
  EXPECT_FIRST_CHOICE(vl::sort(keys));
  expect_sorted(keys, original, std::less<>());
}

}  // namespace
}  // namespace volley::test

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  vl::test::n = vl::test::number_argument(argc, argv, 1, (1LL << 32) + 5, 5);
  std::cout << "Device: " << vl::default_queue().device().name() << "\nElements: " << vl::test::n << '\n';
  return RUN_ALL_TESTS();
}
