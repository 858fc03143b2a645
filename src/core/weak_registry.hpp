#pragma once

#include <map>
#include <memory>
#include <mutex>

namespace volley::detail {

/// The live states of the driver's objects, so that adopting one gives the state that it already has.
template <class Handle, class State>
class weak_registry {
 public:
  static weak_registry& all() {
    static auto& only = *new weak_registry;  // Static objects may adopt queues during exit.
    return only;
  }

  /// The state that `handle` has, or else what `make` gives. A state that has failed is not remembered.
  template <class Make>
  std::shared_ptr<State> find_or_add(const Handle& handle, Make make) {
    const std::scoped_lock lock(guard_);
    if (std::shared_ptr<State> existing = known_[handle].lock()) return existing;
    std::shared_ptr<State> made = make();
    if (known_.size() >= sweep_at_) {
      std::erase_if(known_, [](const auto& entry) { return entry.second.expired(); });
      sweep_at_ = 2 * known_.size() + 16;
    }
    if (!made->failure) known_[handle] = made;
    return made;
  }

 private:
  std::mutex guard_;
  std::map<Handle, std::weak_ptr<State>> known_;
  std::size_t sweep_at_ = 0;
};

}  // namespace volley::detail
