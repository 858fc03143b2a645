#include "core/plan_cache.hpp"

#include <utility>

namespace volley::detail {
namespace {

/// Each takes a few kilobytes.
constexpr std::size_t most_young_plans = 512;

}  // namespace

plan_ptr plan_cache::find(const structure& key) {
  const std::scoped_lock lock(guard_);
  if (const auto young = young_.find(key); young != young_.end()) return young->second;
  const auto old = old_.find(key);
  plan_ptr found = old != old_.end() ? old->second : nullptr;
  if (found) add(key, found);
  return found;
}

void plan_cache::keep(const structure& key, plan_ptr made) {
  const std::scoped_lock lock(guard_);
  add(key, std::move(made));
}

void plan_cache::add(const structure& key, plan_ptr made) {
  if (young_.size() == most_young_plans) old_ = std::exchange(young_, {});
  young_[key] = std::move(made);
}

void plan_cache::clear() {
  const std::scoped_lock lock(guard_);
  young_.clear();
  old_.clear();
}

}  // namespace volley::detail
