#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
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
    std::uint64_t number;
  };
  /// By the bit width of their length and then by their start, so that a search knows how far back to look.
  using index = std::multimap<std::pair<int, std::size_t>, mark>;

  void insert(mark made);
  /// Calls `use(mark)` for the marks that overlap `bytes`, until it gives false. It may reset their writers.
  template <class Use>
  void visit(const interval& bytes, Use use);
  /// The marks under `bytes`, oldest first. Once one is known to have failed, only a few more are looked for.
  std::vector<mark> find(const interval& bytes);

  std::mutex guard_;
  index marks_;
  std::uint64_t added_ = 0;
  std::size_t sweep_at_ = 0;
  std::atomic<bool> any_ = false;
};

}  // namespace volley::detail
