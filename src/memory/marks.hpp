#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <limits>
#include <mutex>
#include <vector>

#include <volley/detail/ir/sequence.hpp>

namespace volley::detail {

/// Bytes `[begin, end)` of a storage.
struct interval {
  std::size_t begin = 0;
  std::size_t end = 0;

  bool operator==(const interval&) const = default;
  [[nodiscard]] std::size_t size() const { return end - begin; }
  [[nodiscard]] bool overlaps(const interval& other) const {
    return std::max(begin, other.begin) < std::min(end, other.end);
  }
  [[nodiscard]] bool covers(const interval& other) const { return begin <= other.begin && other.end <= end; }
  /// The shortest interval that has the bytes of both.
  [[nodiscard]] interval hull(const interval& other) const {
    if (size() == 0 || other.size() == 0) return other.size() == 0 ? *this : other;
    return {std::min(begin, other.begin), std::max(end, other.end)};
  }
};

/// The parts of a storage that were to be written by calls that failed, or that still may.
class marks {
 public:
  void add(const interval& bytes, const verdict_ptr& writer);
  /// What a reader of `bytes` depends on.
  verdict_ptr under(const interval& bytes);
  /// A dense write clears what it covers. A strided one only clears what the same write had marked.
  void overwritten(const interval& bytes, coverage touched);
  void clear() { overwritten({0, std::numeric_limits<std::size_t>::max()}, coverage::dense); }
  /// The first that is known to have failed.
  error failure();

 private:
  struct mark {
    interval bytes;
    verdict_ptr writer;
  };

  std::unique_lock<std::mutex> lock_and_tidy();

  std::mutex guard_;
  std::vector<mark> marks_;
  std::atomic<bool> any_ = false;
};

}  // namespace volley::detail
