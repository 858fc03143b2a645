// The time of vl::mpi::sort on random uint32 keys, the bytes that a rank sends, and its peak device memory.
// It runs on the first 1, 2, 4, ... of its ranks, and fails if a result is wrong or a share is exceeded too far.
// Usage: mpirun -n 4 mpi_sort [LOG2_OF_ALL_KEYS]    The default is 26.
#include <mpi.h>

#include <algorithm>
#include <boost/lexical_cast/try_lexical_convert.hpp>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <string>
#include <thread>
#include <vector>
#include <volley/interop/mpi.hpp>
#include <volley/volley.hpp>

#include "harness.hpp"
#include "workload.hpp"

namespace vl = volley;

namespace {

constexpr double most_sent = 1.1;
constexpr double most_memory = 3;
constexpr int timed_runs = 5;

int rank_in(MPI_Comm comm) {
  int rank = 0;
  MPI_Comm_rank(comm, &rank);
  return rank;
}

int size_of(MPI_Comm comm) {
  int size = 0;
  MPI_Comm_size(comm, &size);
  return size;
}

/// What this rank has handed to MPI for others.
struct {
  double bytes = 0;
  int collectives = 0;

  void add(double elements, MPI_Datatype type) {
    int element_bytes = 0;
    MPI_Type_size(type, &element_bytes);
    bytes += elements * element_bytes;
    ++collectives;
  }
  /// A reduction by recursive doubling sends its elements once for each doubling of the ranks.
  void add_reduction(double elements, MPI_Datatype type, MPI_Comm comm) {
    add(elements * std::ceil(std::log2(size_of(comm))), type);
  }
} traffic;

double largest(double value, MPI_Comm comm) {
  PMPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_MAX, comm);
  return value;
}

void require(bool holds, const std::string& otherwise) {
  if (holds) return;
  std::fprintf(stderr, "mpi_sort: %s\n", otherwise.c_str());
  MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
}

/// The keys ascend within and between the ranks, and have the sum that they had.
void check(MPI_Comm comm, const vl::vector<std::uint32_t>& keys, std::uint64_t sum_before) {
  const std::vector<std::uint32_t> own = *vl::to_host(keys).get();
  std::uint32_t earlier = 0;
  MPI_Exscan(&own.back(), &earlier, 1, MPI_UINT32_T, MPI_MAX, comm);
  require(std::ranges::is_sorted(own) && (rank_in(comm) == 0 || earlier <= own.front()), "the keys are out of order");
  require(vl::mpi::reduce(comm, keys, std::uint64_t{0}) == sum_before, "the keys have changed");
}

void show_row(MPI_Comm comm, std::uint32_t all_keys) {
  const vl::command_queue q = vl::mpi::queue(comm);
  require(!q.error(), q.error().message());
  const std::uint32_t size = all_keys / static_cast<std::uint32_t>(size_of(comm));
  const std::uint32_t first = size * static_cast<std::uint32_t>(rank_in(comm));
  const auto input = vl::views::transform(vl::views::iota(first, first + size), perf::random_key{});
  vl::vector<std::uint32_t> keys(size, vl::uninitialized, q);

  // The first run warms caches and pools.
  std::vector<double> times;
  for (int run = 0; run <= timed_runs; ++run) {
    vl::copy(input, keys).wait();
    MPI_Barrier(comm);
    traffic = {};
    const double began = MPI_Wtime();
    const vl::result<void> sorted = vl::mpi::sort(comm, keys);
    if (const double slowest = largest(MPI_Wtime() - began, comm); run != 0) times.push_back(slowest);
    require(sorted.has_value(), sorted.error().message());
  }

  const double share = static_cast<double>(size) * sizeof(std::uint32_t);
  const vl::memory_stats memory = q.context().memory_stats();
  const double sent = largest(traffic.bytes, comm);
  const double peak = largest(static_cast<double>(memory.peak), comm);
  const double held = largest(static_cast<double>(memory.in_use + memory.pooled), comm);
  if (rank_in(comm) == 0) {
    if (size_of(comm) == 1) {
      std::printf("%u keys on %s. Each figure is the worst rank's.\n", all_keys, q.device().name().c_str());
      std::printf("ranks        ms  collectives   bytes sent  sent/share  peak/share  with pool\n");
    }
    std::printf("%5d %9.1f %12d %12.0f %11.3f %11.3f %10.3f\n", size_of(comm), perf::median(times) * 1e3,
                traffic.collectives, sent, sent / share, peak / share, held / share);
    std::fflush(stdout);
  }
  check(comm, keys, *vl::mpi::reduce(comm, input, std::uint64_t{0}, q));
  require(sent <= most_sent * share && peak <= most_memory * share, "a rank has sent or held too much");
}

/// A rank that waits in MPI spins, and would take a core from those that are timed.
void sleep_until_all_come() {
  MPI_Request barrier = MPI_REQUEST_NULL;
  MPI_Ibarrier(MPI_COMM_WORLD, &barrier);
  for (int done = 0; done == 0; std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
    MPI_Test(&barrier, &done, MPI_STATUS_IGNORE);
  }
}

}  // namespace

// MPI's profiling interface lets a program count the collectives of a sort that succeeds.

int MPI_Allreduce(const void* in, void* out, int size, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
  traffic.add_reduction(size, type, comm);
  return PMPI_Allreduce(in, out, size, type, op, comm);
}

int MPI_Scan(const void* in, void* out, int size, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
  traffic.add_reduction(size, type, comm);
  return PMPI_Scan(in, out, size, type, op, comm);
}

int MPI_Alltoall(const void* in, int size, MPI_Datatype type, void* out, int out_size, MPI_Datatype out_type,
                 MPI_Comm comm) {
  traffic.add(size * (size_of(comm) - 1.0), type);
  return PMPI_Alltoall(in, size, type, out, out_size, out_type, comm);
}

int MPI_Alltoallv(const void* in, const int* sizes, const int* starts, MPI_Datatype type, void* out,
                  const int* out_sizes, const int* out_starts, MPI_Datatype out_type, MPI_Comm comm) {
  traffic.add(std::accumulate(sizes, sizes + size_of(comm), 0.0), type);
  return PMPI_Alltoallv(in, sizes, starts, type, out, out_sizes, out_starts, out_type, comm);
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int log2_keys = 26;
  const bool is_number = argc == 1 || (argc == 2 && boost::conversion::try_lexical_convert(argv[1], log2_keys));
  require(is_number && log2_keys >= 20 && log2_keys <= 31,
          "usage: mpirun -n 4 mpi_sort [LOG2_OF_ALL_KEYS], from 20 to 31");
  for (int ranks = 1; ranks <= size_of(MPI_COMM_WORLD); ranks *= 2) {
    MPI_Comm some = MPI_COMM_NULL;
    MPI_Comm_split(MPI_COMM_WORLD, rank_in(MPI_COMM_WORLD) < ranks ? 0 : MPI_UNDEFINED, 0, &some);
    if (some != MPI_COMM_NULL) {
      show_row(some, 1U << log2_keys);
      MPI_Comm_free(&some);
    }
    sleep_until_all_come();
  }
  MPI_Finalize();
}
