// What a peer gives the benchmark program: named cases, each of which times one call and digests its result.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace perf {

double median(std::vector<double> samples);

/// One run of a case at one size.
class trial {
 public:
  /// An untimed trial makes its call once, only for the result.
  trial(std::size_t size, bool timed) : size_(size), timed_(timed) {}

  std::size_t size() const { return size_; }

  /// Takes the median wall-clock time of `call`, after a first call that warms caches and pools. `restore` runs
  /// before each call, untimed. Both must wait for the device.
  void time(
      const std::function<void()>& call, const std::function<void()>& restore = [] {},
      std::chrono::milliseconds budget = std::chrono::milliseconds(200));

  /// Adds the digest of an output. Every peer must record the same ones in the same order.
  void record(std::uint64_t digest) { digests_.push_back(digest); }
  void fail(const std::string& why);

  double seconds() const { return seconds_; }
  const std::vector<std::uint64_t>& digests() const { return digests_; }
  const std::string& failure() const { return failure_; }

 private:
  std::size_t size_;
  bool timed_;
  double seconds_ = 0;
  std::vector<std::uint64_t> digests_;
  std::string failure_;
};

struct benchmark_case {
  std::string name;
  void (*run)(trial&);
  std::vector<int> log2_sizes = {16, 24, 28};
  std::string share_of = {};  ///< Another case, of whose time the table gives this one's share.
};

struct peer {
  std::string name;
  std::string device;
  bool on_gpu = false;  ///< Only a GPU runs the largest size.
  std::vector<benchmark_case> cases;
};

peer volley_peer();
peer compute_peer();
peer tbb_peer();
peer highway_peer();
/// Has no cases where CUDA finds no device.
peer cub_peer();
/// Serial `std`, never timed: it checks a result that no second peer has.
peer reference_peer();

}  // namespace perf
