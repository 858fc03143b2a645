#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include <volley/core/memory_stats.hpp>

#include "runtime/driver_context.hpp"
#include "runtime/driver_image.hpp"
#include "runtime/history.hpp"

namespace volley::detail {

/// Blocks are reused for the same purpose only, so that those with a promise about their contents keep it.
enum class purpose : std::uint8_t {
  data,
  zeroed,  ///< All zero between calls.
  tagged,  ///< Look-back descriptors of earlier epochs.
  pinned,  ///< Host memory.
  image,   ///< An OpenCL image. Never reused, but counted until it is evicted.
};

struct block {
  static std::uint64_t next_serial();

  std::uint64_t serial = next_serial();
  owned_buffer buffer;
  std::optional<image_layout> image;  ///< If `buffer` is one.
  pinned_memory host;
  std::size_t bytes = 0;
  purpose use = purpose::data;
  history order;
  /// Of zeroed and tagged blocks: 0 until cleared, then the number of the last use.
  std::uint32_t epoch = 0;
  /// When it went back to the pool.
  std::uint64_t age = 0;
};

using block_ptr = std::unique_ptr<block>;

/// Keeps freed blocks, with their histories, for reuse: asking the driver costs up to half a millisecond, and fresh
/// memory makes a CPU kernel several times slower. A context has one pool of device memory and one of pinned memory.
class pool {
 public:
  static constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();

  explicit pool(driver_context_ptr context) : context_(std::move(context)) {}
  pool(const pool&) = delete;
  pool& operator=(const pool&) = delete;
  ~pool();

  [[nodiscard]] const driver_context_ptr& context() const { return context_; }

  /// A block for work on `queue`, or for the host if that is 0. Unless memory is short, no other queue's work is still
  /// using it. Only waits when memory is short.
  result<block_ptr> take(std::size_t bytes, purpose use, queue_id queue);
  result<block_ptr> take_image(const image_layout& layout);
  void give_back(block_ptr idle);
  /// Frees every idle block, and waits for the work that uses them. False if that is not allowed now.
  bool trim() { return shrink_to(0); }

  void set_limit(std::size_t bytes);
  [[nodiscard]] memory_stats stats() const;
  /// What the limit and the device's size leave, counting idle blocks as free. Other programs may hold some of it.
  [[nodiscard]] std::size_t spare_bytes() const;

 private:
  template <class Fits>
  block_ptr reuse(std::size_t least, std::size_t most, purpose use, Fits fits);
  result<block_ptr> allocate(std::size_t bytes, purpose use, const image_layout* image = nullptr);
  result<block_ptr> ask_driver(std::size_t bytes, purpose use, const image_layout* image);
  bool shrink_to(std::size_t pooled);
  block_ptr evict();
  [[nodiscard]] std::size_t ceiling() const;

  driver_context_ptr context_;
  mutable std::mutex guard_;
  std::multimap<std::pair<purpose, std::size_t>, block_ptr> idle_;
  memory_stats stats_;
  std::size_t limit_ = no_limit;
  std::uint64_t clock_ = 0;
};

using pool_ptr = std::shared_ptr<pool>;

}  // namespace volley::detail
