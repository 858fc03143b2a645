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

}  // namespace

std::uint64_t block::next_serial() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

pool::~pool() {
  // The driver keeps a buffer for the commands that use it, but knows nothing of who owns host memory.
  for (auto& [key, idle] : idle_) {
    if (!idle->host || background::stopped()) continue;
    background::when([kept = std::shared_ptr<block>(std::move(idle))] { return kept->order.quiet(); }, [] {});
  }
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
    block_ptr found = withdraw(*candidate->second);
    stats_.in_use += found->bytes;
    stats_.peak = std::max(stats_.peak, stats_.in_use);
    if (held() > limit_) shed();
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

  // Where the pool is full of blocks that queued work still uses, a loose fit is better than one more of those.
  std::unique_lock lock(guard_);
  const bool is_crowded = !shed() && stats_.in_use + 2 * bytes <= ceiling() / 2;
  lock.unlock();
  if (block_ptr found = is_crowded ? reuse(bytes, 2 * bytes, use, is_quiet) : nullptr) return found;

  result<block_ptr> fresh = allocate(bytes, use);
  if (fresh || queue == 0) return fresh;
  // Its history makes the new user wait for the old one, on the device.
  if (block_ptr found = reuse(bytes, no_limit, use, any)) return found;
  return fresh;
}

result<block_ptr> pool::take_image(const image_layout& layout) {
  if (error lack = check_image_support(*context_, layout)) return lack;
  std::unique_lock lock(guard_);
  shed();
  lock.unlock();
  return allocate(layout.bytes(), purpose::image, &layout);
}

result<block_ptr> pool::take_scratch_image(const image_layout& layout, queue_id queue) {
  const auto fits = [&](const block& idle) { return idle.image == layout && idle.order.quiet(queue); };
  if (block_ptr found = reuse(layout.bytes(), layout.bytes(), purpose::image, fits)) return found;
  return take_image(layout);
}

result<block_ptr> pool::allocate(std::size_t bytes, purpose use, const image_layout* image) {
  std::unique_lock lock(guard_);
  const std::size_t most = use == purpose::pinned ? no_limit : ceiling();
  const auto shortage = [&] {
    return error(errc::out_of_memory, "cannot allocate " + describe_bytes(bytes) + ": " +
                                          describe_bytes(stats_.in_use) + " are in use, and " +
                                          (most == limit_ ? "the memory limit is " : "the device has ") +
                                          describe_bytes(most));
  };
  while (held() + bytes > most) {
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
  // A thread that is gone may have held the lock.
  if (background::is_abandoned()) return;
  const std::scoped_lock lock(guard_);
  stats_.in_use -= idle->bytes;
  stats_.pooled += idle->bytes;
  block& kept = *idle;
  oldest_first_.push_back(kept);
  kept.place = idle_.emplace(std::pair(kept.use, kept.bytes), std::move(idle));
}

block_ptr pool::withdraw(block& idle) {
  oldest_first_.erase(oldest_first_.iterator_to(idle));
  stats_.pooled -= idle.bytes;
  return std::move(idle_.extract(idle.place).mapped());
}

void pool::release(block_ptr quiet) {
  const std::size_t bytes = quiet->bytes;
  quiet.reset();
  // Releases run in order, so this follows the buffer's.
  release_later([leaving = leaving_, bytes] { *leaving -= bytes; });
}

// Gives whether it got down to what the pool is to keep. Evicting a block that is in use would free nothing.
bool pool::shed() {
  const std::size_t kept = std::min(std::max(always_pooled, stats_.peak), minus_or_zero(limit_, stats_.in_use));
  std::size_t passed = 0;
  for (auto next = oldest_first_.begin(); stats_.pooled > kept && next != oldest_first_.end();) {
    block& idle = *next++;
    if (idle.order.quiet()) {
      *leaving_ += idle.bytes;
      release(withdraw(idle));
    } else if (++passed == most_candidates) {
      break;
    }
  }
  return stats_.pooled <= kept;
}

bool pool::shrink_to(std::size_t pooled) {
  if (foreign_events_outstanding()) return false;
  const std::scoped_lock one_at_a_time(shrinking_);
  std::vector<block_ptr> evicted;
  std::unique_lock lock(guard_);
  while (stats_.pooled > pooled) *leaving_ += evicted.emplace_back(withdraw(oldest_first_.front()))->bytes;
  lock.unlock();
  for (block_ptr& idle : evicted) {
    idle->order.wait();
    release(std::move(idle));
  }
  return release_now();
}

void pool::set_limit(std::size_t bytes) {
  std::unique_lock lock(guard_);
  limit_ = bytes;
  shed();
  const bool is_over = *leaving_ != 0 && held() > limit_;
  lock.unlock();
  if (is_over) release_now();
}

memory_stats pool::stats() const {
  const std::scoped_lock lock(guard_);
  return {stats_.in_use, stats_.pooled + *leaving_, stats_.peak};
}

std::size_t pool::spare_bytes() const {
  const std::scoped_lock lock(guard_);
  return minus_or_zero(ceiling(), stats_.in_use);
}

}  // namespace volley::detail
