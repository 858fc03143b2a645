#include "runtime/verdict.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "runtime/background.hpp"

namespace volley::detail {

verdict::verdict(error known) : stage_(stage::settled), outcome_(std::move(known)) {}

verdict::verdict(std::initializer_list<verdict_ptr> dependencies, event_ptr done, std::function<error()> conclude)
    : stage_(stage::running), done_(std::move(done)), conclude_(std::move(conclude)) {
  for (const verdict_ptr& dependency : dependencies) {
    if (dependency && !dependency->known_well()) dependencies_.push_back(dependency);
  }
}

bool verdict::ready() { return reach(stage::ready); }

error verdict::settle() {
  reach(stage::settled);
  return outcome_;
}

bool verdict::reach(stage goal) {
  std::vector<verdict_ptr> path;
  while (stage_ < goal) {
    verdict& current = path.empty() ? *this : *path.back();
    std::unique_lock lock(current.guard_);
    if (goal == stage::ready && current.done_ && !current.done_->ended()) return false;
    // The latest comes first: it is the likeliest not to be ready, and the others may be a long chain.
    const auto behind = std::find_if(current.dependencies_.rbegin(), current.dependencies_.rend(),
                                     [&](const auto& dependency) { return dependency->stage_ < goal; });
    if (behind != current.dependencies_.rend()) {
      path.push_back(*behind);
      continue;
    }
    lock.unlock();
    current.advance(goal);
    if (!path.empty()) path.pop_back();
  }
  return true;
}

void verdict::advance(stage goal) {
  if (goal == stage::ready) {
    stage expected = stage::running;
    stage_.compare_exchange_strong(expected, stage::ready);
    return;
  }
  const background::blocking scope(stage_ == stage::running);
  std::call_once(concluded_, [&] {
    const error waited = done_ ? done_->wait() : error();
    const auto failed =
        std::ranges::find_if(dependencies_, [](const auto& dependency) { return bool(dependency->failure()); });
    outcome_ = failed != dependencies_.end() ? (*failed)->failure() : waited;
    if (!outcome_ && conclude_) outcome_ = conclude_();
    conclude_ = nullptr;
    const std::scoped_lock lock(guard_);
    stage_ = stage::settled;
    dependencies_.clear();
    done_.reset();
  });
}

verdict_ptr failed_verdict(error failure) { return std::make_shared<verdict>(std::move(failure)); }

verdict_ptr both(const verdict_ptr& first, const verdict_ptr& second) {
  if (!first || first->known_well()) return second && !second->known_well() ? second : nullptr;
  if (!second || second == first || second->known_well() || first->failure()) return first;
  return std::make_shared<verdict>(std::initializer_list<verdict_ptr>{first, second}, nullptr, nullptr);
}

bool drop_if_well(verdict_ptr& open) {
  if (open && open->ready() && !open->settle()) open.reset();
  return !open;
}

void settle_in_background(const verdict_ptr& open) {
  if (open->settled() || open->watched_.exchange(true)) return;
  background::when([open] { return open->ready(); }, [open] { open->settle(); });
}

}  // namespace volley::detail
