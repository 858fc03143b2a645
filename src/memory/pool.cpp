#include "memory/pool.hpp"

#include <algorithm>
#include <atomic>
#include <vector>

#include <volley/detail/ir/count.hpp>

#include "runtime/background.hpp"
#include "runtime/status.hpp"

namespace volley::detail {

namespace {

constexpr std::size_t granule = 256;
/// Idle blocks beyond this much, and beyond the peak in use, go back to the driver.
constexpr std::size_t always_pooled = std::size_t{256} << 20;
/// Bounds the time spent looking for a block that no other queue is using.
constexpr std::size_t most_candidates = 16;

// The driver keeps a buffer for the commands that use it, but knows nothing of who owns host memory.
void discard(block_ptr idle) {
  if (!idle->host || background::stopped()) return;
  const std::shared_ptr<block> kept = std::move(idle);
  background::when([kept] { return kept->order.quiet(); }, [] {});
}

}  // namespace

std::uint64_t block::next_serial() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

pool::~pool() {
  for (auto& entry : idle_) discard(std::move(entry.second));
}

std::size_t pool::ceiling() const { return std::min(limit_, context_->device().global_bytes); }

template <class Fits>
block_ptr pool::reuse(std::size_t least, std::size_t most, purpose use, Fits fits) {
  const std::scoped_lock lock(guard_);
  auto candidate = idle_.lower_bound({use, least});
  for (std::size_t tried = 0; tried < most_candidates && candidate != idle_.end(); ++tried, ++candidate) {
    if (candidate->first > std::pair(use, most)) break;
    if (!fits(*candidate->second)) continue;
    if (use != purpose::pinned && stats_.in_use + candidate->second->bytes > ceiling()) break;
    block_ptr found = std::move(idle_.extract(candidate).mapped());
    stats_.pooled -= found->bytes;
    stats_.in_use += found->bytes;
    stats_.peak = std::max(stats_.peak, stats_.in_use);
    return found;
  }
  return nullptr;
}

result<block_ptr> pool::take(std::size_t bytes, purpose use, queue_id queue) {
  const device_facts& device = context_->device();
  const std::size_t largest = use == purpose::pinned ? no_limit / 2 : device.max_buffer_bytes;
  if (bytes > largest) {
    return error(errc::out_of_memory, "cannot allocate " + describe_bytes(bytes) + ": the largest buffer of " +
                                          device.name + " is " + describe_bytes(largest));
  }
  bytes = std::min((std::max(bytes, granule) + granule - 1) / granule * granule, largest);
  // Staging comes in all sizes and counts against no limit, so it may be a looser fit.
  const std::size_t most = bytes + (use == purpose::pinned ? bytes : bytes / 32);
  const auto is_quiet = [&](const block& idle) { return idle.order.quiet(queue); };
  const auto any = [](const block&) { return true; };
  if (block_ptr found = reuse(bytes, most, use, is_quiet)) return found;

  result<block_ptr> fresh = allocate(bytes, use);
  if (fresh || queue == 0) return fresh;
  // Its history makes the new user wait for the old one, on the device.
  if (block_ptr found = reuse(bytes, no_limit, use, any)) return found;
  return fresh;
}

result<block_ptr> pool::take_image(const image_layout& layout) {
  if (error lack = check_image_support(*context_, layout)) return lack;
  return allocate(layout.bytes(), purpose::image, &layout);
}

result<block_ptr> pool::allocate(std::size_t bytes, purpose use, const image_layout* image) {
  std::unique_lock lock(guard_);
  while (stats_.pooled > std::max(always_pooled, stats_.peak)) discard(evict());
  const std::size_t most = use == purpose::pinned ? no_limit : ceiling();
  const auto shortage = [&] {
    return error(errc::out_of_memory, "cannot allocate " + describe_bytes(bytes) + ": " +
                                          describe_bytes(stats_.in_use) + " are in use, and " +
                                          (most == limit_ ? "the memory limit is " : "the device has ") +
                                          describe_bytes(most));
  };
  while (stats_.in_use + stats_.pooled + bytes > most) {
    if (stats_.in_use + bytes > most) return shortage();
    const std::size_t allowed = most - stats_.in_use - bytes;
    lock.unlock();
    const bool shrunk = shrink_to(allowed);
    lock.lock();
    if (!shrunk) return shortage();
  }
  stats_.in_use += bytes;
  lock.unlock();

  result<block_ptr> made = ask_driver(bytes, use, image);
  if (!made && trim()) made = ask_driver(bytes, use, image);
  lock.lock();
  if (!made) stats_.in_use -= bytes;
  stats_.peak = std::max(stats_.peak, stats_.in_use);
  return made;
}

result<block_ptr> pool::ask_driver(std::size_t bytes, purpose use, const image_layout* image) {
  auto made = std::make_unique<block>();
  made->bytes = bytes;
  made->use = use;
  if (image != nullptr) made->image = *image;
  if (use == purpose::pinned) {
    result<pinned_memory> host = context_->allocate_pinned(bytes);
    if (!host) return host.error();
    made->host = *std::move(host);
  } else {
    result<owned_buffer> buffer = context_->allocate(bytes, image);
    if (!buffer) return buffer.error();
    made->buffer = *std::move(buffer);
  }
  return made;
}

void pool::give_back(block_ptr idle) {
  const std::scoped_lock lock(guard_);
  stats_.in_use -= idle->bytes;
  stats_.pooled += idle->bytes;
  idle->age = ++clock_;
  const std::pair key(idle->use, idle->bytes);
  idle_.emplace(key, std::move(idle));
}

block_ptr pool::evict() {
  const auto oldest = std::ranges::min_element(idle_, {}, [](const auto& entry) { return entry.second->age; });
  block_ptr evicted = std::move(idle_.extract(oldest).mapped());
  stats_.pooled -= evicted->bytes;
  return evicted;
}

bool pool::shrink_to(std::size_t pooled) {
  if (foreign_events_outstanding()) return false;
  std::vector<block_ptr> evicted;
  {
    const std::scoped_lock lock(guard_);
    while (stats_.pooled > pooled) evicted.push_back(evict());
  }
  for (const block_ptr& idle : evicted) idle->order.wait();
  evicted.clear();
  release_now();
  return true;
}

void pool::set_limit(std::size_t bytes) {
  const std::scoped_lock lock(guard_);
  limit_ = bytes;
  while (stats_.pooled > 0 && stats_.in_use + stats_.pooled > limit_) discard(evict());
}

memory_stats pool::stats() const {
  const std::scoped_lock lock(guard_);
  return stats_;
}

std::size_t pool::spare_bytes() const {
  const std::scoped_lock lock(guard_);
  return minus_or_zero(ceiling(), stats_.in_use);
}

}  // namespace volley::detail
