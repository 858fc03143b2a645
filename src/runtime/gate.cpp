#include "runtime/gate.hpp"

#include "runtime/verdict.hpp"

namespace volley::detail {

void gate::add(const verdict_ptr& foreign) {
  const std::scoped_lock lock(guard_);
  outcome_ = both(outcome_, foreign);
  shut_ = outcome_ != nullptr;
}

verdict_ptr gate::look() {
  const std::scoped_lock lock(guard_);
  if (outcome_ && outcome_->ready() && !outcome_->settle()) outcome_.reset();
  shut_ = outcome_ != nullptr;
  return outcome_;
}

void gate::forgive(const verdict_ptr& passed) {
  const std::scoped_lock lock(guard_);
  if (outcome_ == passed) outcome_.reset();
}

}  // namespace volley::detail
