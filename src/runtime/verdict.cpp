#include "runtime/verdict.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "runtime/background.hpp"

namespace volley::detail {

verdict::verdict(error known) : stage_(stage::settled), outcome_(std::move(known)) {}

verdict::verdict(std::initializer_list<verdict_ptr> sources, event_ptr done, std::function<error()> conclude)
    : stage_(stage::running), done_(std::move(done)), conclude_(std::move(conclude)) {
  for (const verdict_ptr& source : sources) {
    if (source && !source->known_well()) sources_.push_back(source);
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
    const auto behind =
        std::ranges::find_if(current.sources_, [&](const auto& source) { return source->stage_ < goal; });
    if (behind != current.sources_.end()) {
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
    const auto failed = std::ranges::find_if(sources_, [](const auto& source) { return bool(source->failure()); });
    outcome_ = failed != sources_.end() ? (*failed)->failure() : waited;
    if (!outcome_ && conclude_) outcome_ = conclude_();
    conclude_ = nullptr;
    const std::scoped_lock lock(guard_);
    stage_ = stage::settled;
    sources_.clear();
    done_.reset();
  });
}

verdict_ptr failed_verdict(error failure) { return std::make_shared<verdict>(std::move(failure)); }

verdict_ptr both(const verdict_ptr& first, const verdict_ptr& second) {
  if (!first || first->known_well()) return second && !second->known_well() ? second : nullptr;
  if (!second || second == first || second->known_well() || first->failure()) return first;
  return std::make_shared<verdict>(std::initializer_list<verdict_ptr>{first, second}, nullptr, nullptr);
}

void settle_in_background(const verdict_ptr& open) {
  open->watched_ = true;
  background::when([open] { return open->ready(); }, [open] { open->settle(); });
}

}  // namespace volley::detail
