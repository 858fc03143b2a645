// Every rank makes the whole input from a seed, works out the answer alone with `std`, and checks its own part of it.
// A test that returned early on one rank would strand the others, so there is no ASSERT here.
#include <gtest/gtest.h>
#include <mpi.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <limits>
#include <numeric>
#include <string>
#include <utility>
#include <vector>
#include <volley/interop/mpi.hpp>
#include <volley/volley.hpp>

#include "support/check.hpp"
#include "support/data.hpp"

namespace vl = volley;
using vl::_1;
using vl::_2;
using vl::errc;
using vl::test::download;
using vl::test::random_between;
using vl::test::random_values;

namespace {

constexpr std::size_t ranks = 3;
constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();

/// The size of each rank's part.
using sizes = std::array<std::size_t, ranks>;
constexpr sizes even{20'000, 20'000, 20'000};
constexpr std::array<sizes, 7> splits{
    {even, {0, 30'001, 7}, {5'000, 0, 4'999}, {0, 0, 10'000}, {1, 0, 1}, {1, 1, 1}, {0, 0, 0}}};

std::size_t rank = 0;

/// What this rank has handed to `MPI_Alltoallv`.
struct {
  std::size_t bytes = 0;
  std::size_t largest_message = 0;
  /// Runs after each, and gives its status.
  std::function<int()> then = [] { return MPI_SUCCESS; };
} traffic;

std::size_t total(const sizes& split) { return std::reduce(split.begin(), split.end()); }

sizes shares_of(std::size_t size) { return {(size + 2) / 3, (size + 1) / 3, size / 3}; }

template <class T>
std::vector<T> part_of(const std::vector<T>& whole, const sizes& split) {
  const T* const first = whole.data() + std::reduce(split.data(), split.data() + rank);
  return {first, first + split[rank]};
}

template <class T, class Less = std::less<>>
std::vector<T> sorted(std::vector<T> elements, Less before = {}) {
  std::stable_sort(elements.begin(), elements.end(), before);
  return elements;
}

bool is_same_on_all(bool value) {
  int yeses = value ? 1 : 0;
  MPI_Allreduce(MPI_IN_PLACE, &yeses, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  return yeses % int{ranks} == 0;
}

/// The high half multiplies and the low half adds. Composing such maps is associative, but not commutative.
constexpr auto compose = [](auto f, auto g) {
  return ((f >> 16U) * (g >> 16U)) << 16U | (((f & 0xFFFFU) * (g >> 16U) + (g & 0xFFFFU)) & 0xFFFFU);
};

std::vector<unsigned> invertible_maps(std::size_t size) {
  std::vector<unsigned> maps = random_values<unsigned>(size);
  for (unsigned& each : maps) each |= 0x10000U;
  return maps;
}

class Mpi : public testing::Test {
 protected:
  Mpi() { traffic = {}; }

  /// One context for all tests, so that they share its kernels.
  static const vl::command_queue& shared_queue() {
    static const vl::command_queue queue = vl::mpi::queue(MPI_COMM_WORLD);
    return queue;
  }

  template <class T>
  vl::vector<T> on_device(const std::vector<T>& whole, const sizes& split) const {
    return vl::vector<T>(part_of(whole, split), q);
  }

  /// Each value is its key's place in the input, so the answer also shows whether ties kept their order.
  void check_sort_by_key(const std::vector<unsigned>& whole, const sizes& split) const {
    std::vector<unsigned> places(whole.size());
    std::iota(places.begin(), places.end(), 0U);
    auto keys = on_device(whole, split);
    auto values = on_device(places, split);
    EXPECT_OK(vl::mpi::sort_by_key(world, keys, values));
    const auto by_key = [&](unsigned a, unsigned b) { return whole[a] < whole[b]; };
    EXPECT_SAME(download(keys), part_of(sorted(whole), shares_of(whole.size())));
    EXPECT_SAME(download(values), part_of(sorted(places, by_key), shares_of(whole.size())));
  }

  /// `call()`, while rank 1 has only `bytes` to spare.
  auto short_of_memory(std::size_t bytes, const auto& call) const {
    if (rank == 1) q.context().set_memory_limit(q.context().memory_stats().in_use + bytes);
    auto outcome = call();
    q.context().set_memory_limit(no_limit);
    EXPECT_TRUE(is_same_on_all(outcome.has_value()));
    if (!outcome) {
      EXPECT_ERROR(outcome, errc::out_of_memory, ": rank 1: ");
    }
    return outcome;
  }

  MPI_Comm world = MPI_COMM_WORLD;
  vl::command_queue q = shared_queue();
};

TEST_F(Mpi, DealsTheDevicesInTurn) {
  std::vector<vl::device> alike = vl::devices();
  std::erase_if(alike, [](const vl::device& each) { return each.name() != vl::default_device().name(); });
  if (std::getenv("POCL_DEVICES") != nullptr && vl::default_device().name().starts_with("pthread")) {
    EXPECT_EQ(alike.size(), 2U);
  }
  EXPECT_OK(q);
  EXPECT_EQ(q.device().native(), alike.at(rank % alike.size()).native());
}

TEST_F(Mpi, ReducesInTheOrderOfTheRanks) {
  for (const sizes& split : splits) {
    const std::vector<unsigned> whole = invertible_maps(total(split));
    const auto part = on_device(whole, split);
    EXPECT_EQ(vl::mpi::reduce(world, part, std::uint64_t{5}),
              std::accumulate(whole.begin(), whole.end(), std::uint64_t{5}));
    EXPECT_EQ(vl::mpi::reduce(world, part, 0x30007U, compose),
              std::accumulate(whole.begin(), whole.end(), 0x30007U, compose));
  }
}

TEST_F(Mpi, TakesHostLazyAndPendingRanges) {
  const sizes split{100, 3, 50};
  const std::vector<unsigned> whole = random_between<unsigned>(total(split), 0, 99);
  const std::vector<unsigned> host = part_of(whole, split);
  EXPECT_EQ(vl::mpi::reduce(world, host, std::uint64_t{0}, q), std::reduce(whole.begin(), whole.end()));

  // The bound on rank 1's size is 3, and only its device knows that it is empty.
  vl::vector<unsigned> kept(host.size(), q);
  const auto end = vl::copy_if(host, kept, _1 < (rank == 1 ? 0U : 100U), q);
  EXPECT_EQ(vl::mpi::reduce(world, vl::subrange(kept.begin(), end), std::uint64_t{0}),
            std::reduce(whole.begin(), whole.begin() + 100) + std::reduce(whole.begin() + 103, whole.end()));

  std::vector<int> halves(2);
  EXPECT_OK(vl::mpi::histogram(world, vl::views::iota(0, 10) | vl::views::filter(_1 > 2), halves, 0, 10, q));
  EXPECT_EQ(halves, (std::vector{6, 15}));
}

TEST_F(Mpi, ScansAcrossTheRanks) {
  for (const sizes& split : splits) {
    const std::vector<unsigned> whole = invertible_maps(total(split));
    std::vector<unsigned> expected(whole.size());
    auto part = on_device(whole, split);
    vl::vector<unsigned> out(part.size(), q);

    std::partial_sum(whole.begin(), whole.end(), expected.begin());
    EXPECT_OK(vl::mpi::inclusive_scan(world, part, out));
    EXPECT_SAME(download(out), part_of(expected, split));

    std::partial_sum(whole.begin(), whole.end(), expected.begin(), compose);
    EXPECT_OK(vl::mpi::inclusive_scan(world, part, part, compose));
    EXPECT_SAME(download(part), part_of(expected, split));
  }
}

TEST_F(Mpi, AddsUpHistograms) {
  for (const sizes& split : splits) {
    const std::vector<unsigned> whole = random_between<unsigned>(total(split), 0, 1200);
    std::vector<unsigned> expected(100);
    for (const unsigned sample : whole) {
      if (sample >= 100 && sample < 1100) ++expected[(sample - 100) / 10];
    }
    const auto part = on_device(whole, split);
    vl::vector<unsigned> counts(100, 9U, q);
    EXPECT_OK(vl::mpi::histogram(world, part, counts, 100, 1100));
    EXPECT_SAME(download(counts), expected);

    counts = vl::vector<unsigned>(100, 9U, q);
    EXPECT_OK(vl::detail::mpi::histogram({"in short messages", world, 56}, q, part, counts, 100, 1100));
    EXPECT_SAME(download(counts), expected);
  }
}

TEST_F(Mpi, SortsIntoEqualShares) {
  for (const sizes& split : splits) check_sort_by_key(random_values<unsigned>(total(split)), split);
  check_sort_by_key(sorted(random_values<unsigned>(total(even))), even);
  check_sort_by_key(sorted(random_values<unsigned>(total(even)), std::greater<>{}), even);
}

TEST_F(Mpi, CutsAmongEqualKeys) {
  for (const sizes& split : splits) {
    std::vector<unsigned> mostly_equal = random_between<unsigned>(total(split), 0, 99);
    std::ranges::replace_if(mostly_equal, [](unsigned key) { return key > 2 && key < 97; }, 50U);
    check_sort_by_key(mostly_equal, split);
    check_sort_by_key(std::vector(total(split), 7U), split);
    check_sort_by_key(random_between<unsigned>(total(split), 0, 2), split);
  }
}

TEST_F(Mpi, SortsPaddedRecordsWithAComparator) {
  using record = std::pair<std::int8_t, std::int64_t>;
  const sizes split{3'000, 10, 2'000};
  std::vector<record> whole;
  for (const std::int8_t key : random_values<std::int8_t>(total(split))) whole.emplace_back(key, whole.size());
  auto part = on_device(whole, split);
  EXPECT_OK(vl::mpi::sort(world, part, vl::get<0>(_1) > vl::get<0>(_2), q));
  const auto descending = [](const record& a, const record& b) { return a.first > b.first; };
  EXPECT_SAME(download(part), part_of(sorted(whole, descending), shares_of(whole.size())));
}

TEST_F(Mpi, SendsLongSlicesInRounds) {
  constexpr std::size_t message_bytes = 4'100;
  for (const sizes& split : splits) {
    const std::vector<unsigned> whole = random_values<unsigned>(total(split));
    auto part = on_device(whole, split);
    EXPECT_OK(vl::detail::mpi::sort({"in short messages", world, message_bytes}, q, part));
    EXPECT_SAME(download(part), part_of(sorted(whole), shares_of(whole.size())));
  }
  EXPECT_GT(traffic.bytes, 10 * message_bytes);
  EXPECT_LE(traffic.largest_message, message_bytes);
}

TEST_F(Mpi, SortsWithinItsShareOfTrafficAndThriceItsShareOfMemory) {
  constexpr std::size_t size = 300'000;
  const vl::command_queue fresh = vl::mpi::queue(world);
  vl::vector<unsigned> part(random_values<unsigned>(size, rank), fresh);
  EXPECT_OK(vl::mpi::sort(world, part));
  EXPECT_LE(traffic.bytes, size * sizeof(unsigned));
  EXPECT_LE(fresh.context().memory_stats().peak, 3 * size * sizeof(unsigned));
  EXPECT_EQ(part.queue(), fresh);
}

TEST_F(Mpi, WorksOnPartsOfTheWorld) {
  MPI_Comm some = MPI_COMM_NULL;
  MPI_Comm_split(world, rank == 1 ? 1 : 0, -static_cast<int>(rank), &some);
  const auto own = static_cast<unsigned>(rank);
  vl::vector<unsigned> part({own + 10, own}, q);
  EXPECT_OK(vl::mpi::sort(some, part));
  const std::array<std::vector<unsigned>, ranks> expected{{{10, 12}, {1, 11}, {0, 2}}};
  EXPECT_EQ(download(part), expected.at(rank));
  MPI_Comm_free(&some);
  EXPECT_ERROR(vl::mpi::sort(some, part), errc::invalid_argument, "MPI_COMM_NULL");
}

TEST_F(Mpi, FailsEverywhereIfOneRankHasNoDevice) {
  const char* const wish = std::getenv("VOLLEY_DEVICE");
  const std::string usual = wish != nullptr ? wish : "";
  if (rank == 2) setenv("VOLLEY_DEVICE", "no such device", 1);
  EXPECT_ERROR(vl::mpi::queue(world), errc::no_device, "mpi::queue: rank 2: ");
  const vl::command_queue own = rank == 2 ? vl::command_queue(vl::context(vl::default_device())) : q;
  setenv("VOLLEY_DEVICE", usual.c_str(), 1);

  vl::vector<unsigned> keys({3, 1, 2}, own);
  vl::vector<unsigned> other({4, 5, 6}, own);
  EXPECT_ERROR(vl::mpi::reduce(world, keys, std::uint64_t{0}), errc::no_device, "mpi::reduce: rank 2: ");
  EXPECT_ERROR(vl::mpi::inclusive_scan(world, keys, other), errc::no_device, "no such device");
  EXPECT_ERROR(vl::mpi::histogram(world, keys, other, 0, 3), errc::no_device, "no such device");
  EXPECT_ERROR(vl::mpi::sort_by_key(world, keys, other), errc::no_device, "no such device");
  EXPECT_ERROR(vl::mpi::sort(world, keys), errc::no_device, "no such device");
  if (rank == 2) return;
  EXPECT_EQ(sorted(download(keys)), (std::vector{1U, 2U, 3U}));
  EXPECT_EQ(download(other), (std::vector{4U, 5U, 6U}));
}

TEST_F(Mpi, DoesNotTakeAFailedPartForAnEmptyOne) {
  vl::vector<unsigned> part(rank == 1 ? no_limit / 8 : 10, q);
  EXPECT_ERROR(vl::mpi::reduce(world, part, std::uint64_t{0}), errc::out_of_memory, "rank 1: ");
  EXPECT_ERROR(vl::mpi::sort(world, part), errc::out_of_memory, "rank 1: ");

  part = vl::vector<unsigned>(10, q);
  if (rank == 2) vl::copy(vl::vector<unsigned>(11, q), part);
  EXPECT_ERROR(vl::mpi::sort(world, part), errc::out_of_range, "rank 2: ");
  EXPECT_ERROR(vl::mpi::reduce(world, part, std::uint64_t{0}), errc::out_of_range, "rank 2: ");
  EXPECT_EQ(q.finish().has_value(), rank != 2);
}

TEST_F(Mpi, RefusesArgumentsThatDoNotAgree) {
  const std::vector ones(10, 1U);
  vl::vector<unsigned> part(ones, q);
  vl::vector<unsigned> other(rank == 1 ? 9 : 10, 1U, q);
  EXPECT_ERROR(vl::mpi::inclusive_scan(world, part, other), errc::out_of_range, "rank 1: the output has room for 9");
  EXPECT_ERROR(vl::mpi::sort_by_key(world, part, other), errc::invalid_argument, "10 keys and 9 values");
  EXPECT_ERROR(vl::mpi::histogram(world, part, other, 0, 5), errc::invalid_argument, "rank 1: the number of bins");
  EXPECT_ERROR(vl::mpi::histogram(world, other, part, 0, rank == 2 ? 6 : 5), errc::invalid_argument,
               "rank 2: the bounds");
  EXPECT_EQ(download(part), ones);
  EXPECT_EQ(download(other), std::vector(other.size(), 1U));
}

TEST_F(Mpi, KeepsTheKeysIfTheRanksOrderThemDifferently) {
  const std::vector<unsigned> whole = random_values<unsigned>(total(even));
  auto part = on_device(whole, even);
  const unsigned flip = rank == 1 ? ~0U : 0U;
  const vl::result<void> outcome = vl::mpi::sort(world, part, [=](auto a, auto b) { return (a ^ flip) < (b ^ flip); });
  EXPECT_ERROR(outcome, errc::invalid_argument, "not the same on all ranks");
  EXPECT_SAME(sorted(download(part)), sorted(part_of(whole, even)));
}

TEST_F(Mpi, SortsOrKeepsEveryPairWhenOneRankIsShortOfMemory) {
  const std::vector<unsigned> whole = random_values<unsigned>(total(even));
  std::vector<bool> worked;
  // Nothing; room to sort but not to receive; to receive the keys only; to receive both; and plenty.
  for (const std::size_t spare : {0U, 60'000U, 120'000U, 165'000U, 1'000'000U}) {
    auto keys = on_device(whole, even);
    auto values = keys.clone();
    worked.push_back(short_of_memory(spare, [&] { return vl::mpi::sort_by_key(world, keys, values); }).has_value());
    const std::vector<unsigned> left = download(keys);
    EXPECT_SAME(download(values), left);
    EXPECT_SAME(worked.back() ? left : sorted(left),
                worked.back() ? part_of(sorted(whole), even) : sorted(part_of(whole, even)));
  }
  EXPECT_EQ(worked, (std::vector{false, false, false, true, true}));
  EXPECT_OK(q.finish());
}

TEST_F(Mpi, ScansInPlaceOrWritesNothingWhenOneRankIsShortOfMemory) {
  const std::vector<unsigned> whole = random_values<unsigned>(total(even));
  std::vector<unsigned> sums(whole.size());
  std::partial_sum(whole.begin(), whole.end(), sums.begin());
  std::vector<bool> worked;
  for (const std::size_t spare : {0U, 256U, 512U, 1'024U, 100'000U}) {
    auto part = on_device(whole, even);
    worked.push_back(short_of_memory(spare, [&] { return vl::mpi::inclusive_scan(world, part, part); }).has_value());
    EXPECT_SAME(download(part), part_of(worked.back() ? sums : whole, even));
  }
  EXPECT_FALSE(worked.front());
  EXPECT_TRUE(worked.back());
}

TEST_F(Mpi, KeepsTheKeysIfARankFailsDuringTheExchange) {
  const std::vector<unsigned> whole = random_values<unsigned>(total(even));
  auto keys = on_device(whole, even);
  auto values = keys.clone();
  traffic.then = [&] {
    if (rank == 1) q.context().set_memory_limit(0);
    return MPI_SUCCESS;
  };
  EXPECT_FALSE(short_of_memory(1'000'000, [&] { return vl::mpi::sort_by_key(world, keys, values); }).has_value());
  EXPECT_SAME(sorted(download(keys)), sorted(part_of(whole, even)));
  EXPECT_SAME(download(values), download(keys));

  traffic.then = [] { return MPI_ERR_OTHER; };
  EXPECT_ERROR(vl::mpi::sort(world, keys), errc::device_lost, "MPI failed: ");
  EXPECT_SAME(sorted(download(keys)), sorted(part_of(whole, even)));
}

// It takes 13 GiB. Ranks 0 and 2 trade all their keys.
TEST_F(Mpi, DISABLED_SendsMoreThan2To31Keys) {
  constexpr std::size_t size = (std::size_t{1} << 31) + 1'000;
  vl::vector<std::uint8_t> part(size, static_cast<std::uint8_t>(2 - rank), q);
  EXPECT_OK(vl::mpi::sort(world, part));
  EXPECT_EQ(traffic.bytes, rank == 1 ? 0 : size);
  EXPECT_EQ(vl::count(part, static_cast<std::uint8_t>(rank)).get(), size);
  EXPECT_EQ(vl::mpi::reduce(world, part, std::uint64_t{0}), 3 * size);
}

}  // namespace

// MPI's profiling interface lets a program stand between the library and MPI.
int MPI_Alltoallv(const void* outbox, const int* sent, const int* sent_starts, MPI_Datatype element, void* inbox,
                  const int* received, const int* received_starts, MPI_Datatype received_element, MPI_Comm comm) {
  int peers = 0;
  int element_bytes = 0;
  MPI_Comm_size(comm, &peers);
  MPI_Type_size(element, &element_bytes);
  const auto bytes = static_cast<std::size_t>(std::reduce(sent, sent + peers, std::int64_t{0}) * element_bytes);
  traffic.bytes += bytes;
  traffic.largest_message = std::max(traffic.largest_message, bytes);
  PMPI_Alltoallv(outbox, sent, sent_starts, element, inbox, received, received_starts, received_element, comm);
  return traffic.then();
}

int main(int argc, char** argv) {
  const auto is_refused = [] { return vl::mpi::queue(MPI_COMM_WORLD).error() == errc::invalid_argument; };
  const bool was_refused_before = is_refused();
  MPI_Init(&argc, &argv);
  int own = 0;
  int size = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &own);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  rank = static_cast<std::size_t>(own);
  if (rank != 0) GTEST_FLAG_SET(brief, true);
  testing::InitGoogleTest(&argc, argv);
  if (size != ranks) std::cerr << "These tests need " << ranks << " ranks.\n";
  const int status = size == ranks ? RUN_ALL_TESTS() : EXIT_FAILURE;
  MPI_Finalize();
  if (was_refused_before && is_refused()) return status;
  std::cerr << "A call was not refused while MPI was not running.\n";
  return EXIT_FAILURE;
}
