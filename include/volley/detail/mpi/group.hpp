#pragma once

#include <mpi.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include <volley/core/future.hpp>

// The only caller of MPI.
namespace volley::detail::mpi {

/// Bounds the host memory of an exchange, and keeps every count within MPI's `int`.
inline constexpr std::size_t usual_message_bytes = std::size_t{64} << 20;

/// A number for each rank, or for each cut between two.
using numbers = std::vector<std::uint64_t>;

/// Elements for or from each rank, one rank's after another's.
struct parcels {
  void add(std::size_t size) {
    starts.push_back(total());
    sizes.push_back(static_cast<int>(size));
  }
  [[nodiscard]] int total() const { return sizes.empty() ? 0 : starts.back() + sizes.back(); }

  std::vector<int> starts;
  std::vector<int> sizes;
};

/// The ranks that make one call together. A rank keeps its first failure to itself, and goes on joining collectives,
/// until all learn of it in `all_well`. So only the answer of that may end a call early.
class group {
 public:
  /// `name` has static storage.
  group(const char* name, MPI_Comm comm, std::size_t message_bytes = usual_message_bytes)
      : name_(name), comm_(comm), message_bytes_(message_bytes) {
    int has_started = 0;
    int has_ended = 0;
    int is_inter = 0;
    run(MPI_Initialized, &has_started);
    run(MPI_Finalized, &has_ended);
    if (has_started == 0 || has_ended != 0) {
      abandon(errc::invalid_argument, "MPI is not running: call this between MPI_Init and MPI_Finalize");
    } else if (comm == MPI_COMM_NULL) {
      abandon(errc::invalid_argument, "the communicator is MPI_COMM_NULL");
    }
    run(MPI_Comm_test_inter, comm, &is_inter);
    if (is_inter != 0) abandon(errc::invalid_argument, "the communicator joins two groups: use MPI_Intercomm_merge");
    run(MPI_Comm_rank, comm, &rank_);
    run(MPI_Comm_size, comm, &size_);
  }

  [[nodiscard]] std::size_t rank() const { return static_cast<std::size_t>(rank_); }
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(size_); }
  /// The most elements that one collective is given, if that is at least one.
  template <class T>
  [[nodiscard]] std::size_t message_size(std::size_t sharers = 1) const {
    return std::max<std::size_t>(message_bytes_ / sizeof(T) / sharers, 1);
  }

  // These concern one rank.

  void fail(const error& why) {
    if (!own_failure_) own_failure_ = why;
  }
  /// Waits for a call, and gives whether it succeeded. A refusal has changed nothing, so its marks are cleared.
  template <class T>
  bool await(const future<T>& work) {
    const error outcome = work.wait().error();
    take_over(*inside::state(work).work);
    fail(outcome);
    return !outcome;
  }
  /// Waits for a call. `target` gets its value, unless it has failed.
  template <class T>
  void await(const future<T>& work, T& target) {
    if (!await(work)) return;
    const result<T> outcome = work.get();
    fail(outcome.error());
    if (outcome.has_value()) target = *outcome;
  }
  /// What `all_well` has found.
  [[nodiscard]] const error& failure() const { return failure_; }

  // The others are collective.

  /// Whether no rank has failed. Otherwise `failure()` is that of the lowest one, on all.
  [[nodiscard]] bool all_well() {
    if (failure_) return false;
    int culprit = own_failure_ ? rank_ : size_;
    run(MPI_Allreduce, MPI_IN_PLACE, &culprit, 1, MPI_INT, MPI_MIN, comm_);
    if (culprit < size_) share_failure(culprit);
    return !failure_;
  }
  /// `all_well()`, as the result of the call.
  [[nodiscard]] result<void> outcome() { return all_well() ? error() : failure_; }

  /// Fails the ranks whose `value` is not that of rank 0.
  template <class T>
  void require_same(const T& value, const char* what) {
    T first = value;
    broadcast(std::span<T>(&first, 1));
    if (first != value) fail({errc::invalid_argument, std::string(what) + " must be the same as on rank 0"});
  }

  template <class T>
  void broadcast(std::span<T> values, int root = 0) {
    in_messages(std::as_writable_bytes(values),
                [&](void* first, int size) { run(MPI_Bcast, first, size, MPI_BYTE, root, comm_); });
  }

  /// Each number becomes its sum over all ranks.
  void add_up(std::span<std::uint64_t> values) { combine(values, MPI_UINT64_T, MPI_SUM); }
  /// Each number becomes its sum over the ranks up to this one.
  void add_up_to_here(numbers& values) {
    run(MPI_Scan, MPI_IN_PLACE, values.data(), static_cast<int>(values.size()), MPI_UINT64_T, MPI_SUM, comm_);
  }
  [[nodiscard]] std::uint64_t largest(std::uint64_t value) {
    combine(std::span<std::uint64_t>(&value, 1), MPI_UINT64_T, MPI_MAX);
    return value;
  }
  /// Each element comes from the one rank on which its bytes are not all zero.
  template <class T>
  void overlay(std::span<T> values) {
    combine(std::as_writable_bytes(values), MPI_BYTE, MPI_BOR);
  }
  /// `values` has an element for each rank, which comes from that rank.
  template <class T>
  void gather(T* values) {
    run(MPI_Allgather, MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, values, static_cast<int>(sizeof(T)), MPI_BYTE, comm_);
  }

  /// Sends each rank its number, and gives those that came.
  [[nodiscard]] numbers trade(const numbers& sent) {
    numbers received(size());
    run(MPI_Alltoall, sent.data(), 1, MPI_UINT64_T, received.data(), 1, MPI_UINT64_T, comm_);
    return received;
  }
  template <class T>
  void trade(const T* outbox, const parcels& sent, T* inbox, const parcels& received) {
    MPI_Datatype element = MPI_DATATYPE_NULL;
    run(MPI_Type_contiguous, static_cast<int>(sizeof(T)), MPI_BYTE, &element);
    run(MPI_Type_commit, &element);
    run(MPI_Alltoallv, outbox, sent.sizes.data(), sent.starts.data(), element, inbox, received.sizes.data(),
        received.starts.data(), element, comm_);
    run(MPI_Type_free, &element);
  }

  /// This rank's number among those of its machine.
  [[nodiscard]] std::size_t rank_on_machine() {
    MPI_Comm machine = MPI_COMM_NULL;
    int number = 0;
    run(MPI_Comm_split_type, comm_, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &machine);
    run(MPI_Comm_rank, machine, &number);
    run(MPI_Comm_free, &machine);
    return static_cast<std::size_t>(number);
  }

 private:
  /// MPI only returns an error if the program has asked it to, and promises nothing of later calls.
  template <class... Parameters>
  void run(int (*function)(Parameters...), std::type_identity_t<Parameters>... arguments) {
    if (failure_) return;
    const int status = function(arguments...);
    if (status == MPI_SUCCESS) return;
    std::array<char, MPI_MAX_ERROR_STRING> text{};
    int length = 0;
    MPI_Error_string(status, text.data(), &length);
    abandon(errc::device_lost, "MPI failed: " + std::string(text.data(), static_cast<std::size_t>(length)));
  }

  /// Ends this rank's use of MPI.
  void abandon(errc code, const std::string& why, cl_int status = CL_SUCCESS) {
    if (!failure_) failure_ = {code, std::string(name_) + ": " + why, status};
  }

  void share_failure(int culprit) {
    std::string message = own_failure_.message();
    std::array<std::int64_t, 3> header{own_failure_.code().value(), own_failure_.cl_status(), std::ssize(message)};
    broadcast(std::span<std::int64_t>(header), culprit);
    message.resize(static_cast<std::size_t>(header[2]));
    broadcast(std::span<char>(message), culprit);
    abandon(static_cast<errc>(header[0]), "rank " + std::to_string(culprit) + ": " + message,
            static_cast<cl_int>(header[1]));
  }

  template <class T>
  void in_messages(std::span<T> values, const auto& send) const {
    for (std::size_t done = 0; done < values.size(); done += message_size<T>()) {
      send(values.data() + done, static_cast<int>(std::min(message_size<T>(), values.size() - done)));
    }
  }

  template <class T>
  void combine(std::span<T> values, MPI_Datatype element, MPI_Op op) {
    in_messages(values,
                [&](void* first, int size) { run(MPI_Allreduce, MPI_IN_PLACE, first, size, element, op, comm_); });
  }

  const char* name_;
  MPI_Comm comm_;
  std::size_t message_bytes_;
  int rank_ = 0;
  int size_ = 1;
  error own_failure_;
  error failure_;
};

}  // namespace volley::detail::mpi
