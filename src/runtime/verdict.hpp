#pragma once

#include <atomic>
#include <functional>
#include <mutex>

#include <boost/container/small_vector.hpp>
#include <volley/detail/ir/term.hpp>

#include "runtime/event.hpp"

namespace volley::detail {

/// Whether some work succeeded. A refusal is known at once; a fault that only the device can see, a foreign event or a
/// copy that the host must finish is known later. Work that cannot fail in any of these ways has no verdict.
class verdict {
 public:
  explicit verdict(error known);
  /// Settles once `done` and `dependencies` have. It takes the first failure among them, or else what `conclude` gives.
  verdict(std::initializer_list<verdict_ptr> dependencies, event_ptr done, std::function<error()> conclude);

  /// Whether `settle` would return without waiting for the device.
  bool ready();
  /// Waits.
  error settle();
  [[nodiscard]] bool settled() const { return stage_ == stage::settled; }
  [[nodiscard]] bool settles_unasked() const { return watched_ || settled(); }
  /// The failure, if one is known yet.
  [[nodiscard]] error failure() const { return settled() ? outcome_ : error(); }
  [[nodiscard]] bool known_well() const { return settled() && !outcome_; }

  /// `or_else` has taken the failure over: its marks and its entry in the queue's log no longer count.
  std::atomic<bool> dismissed = false;
  /// A future through which that could still happen is alive.
  std::atomic<bool> dismissible = false;

  [[nodiscard]] bool harmless() const { return dismissed || known_well(); }
  [[nodiscard]] bool failed_for_good() const { return !dismissible && !dismissed && failure(); }

 private:
  friend void settle_in_background(const verdict_ptr& open);

  enum class stage : std::uint8_t { running, ready, settled };

  /// Brings this verdict and its dependencies, those first, to `goal`. Chains can be too long for recursion.
  bool reach(stage goal);
  void advance(stage goal);

  std::mutex guard_;
  std::once_flag concluded_;
  std::atomic<stage> stage_;
  std::atomic<bool> watched_ = false;
  boost::container::small_vector<verdict_ptr, 2> dependencies_;
  event_ptr done_;
  std::function<error()> conclude_;
  error outcome_;
};

verdict_ptr failed_verdict(error failure);
/// Fails as `first` does, or else as `second` does. Either may be null.
verdict_ptr both(const verdict_ptr& first, const verdict_ptr& second);
/// Resets `open` if its work has ended well. Gives whether it is null now.
bool drop_if_well(verdict_ptr& open);
/// Has a library thread settle it, so that it lets go of what it holds even if nobody asks.
void settle_in_background(const verdict_ptr& open);

}  // namespace volley::detail
