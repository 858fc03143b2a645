#pragma once

#include <atomic>
#include <mutex>

#include <volley/detail/ir/term.hpp>

namespace volley::detail {

/// The foreign events that work has been put behind. It opens when all have succeeded, and a failure keeps it shut.
class gate {
 public:
  void add(const verdict_ptr& foreign);
  /// Fails as the first of them that does. Null if the gate is open.
  verdict_ptr outcome() { return shut_ ? look() : nullptr; }
  /// As of the last look, so it errs on the side of true.
  [[nodiscard]] bool shut() const { return shut_; }
  /// Opens it in spite of a failure, if `passed` is still its outcome.
  void forgive(const verdict_ptr& passed);

 private:
  verdict_ptr look();

  std::mutex guard_;
  verdict_ptr outcome_;
  std::atomic<bool> shut_ = false;
};

}  // namespace volley::detail
