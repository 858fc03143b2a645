#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include <boost/intrusive/list.hpp>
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
  image,   ///< An OpenCL image. Only reused as scratch.
};

struct block;
using block_ptr = std::unique_ptr<block>;
/// By purpose and size.
using idle_blocks = std::multimap<std::pair<purpose, std::size_t>, block_ptr>;

struct block : boost::intrusive::list_base_hook<boost::intrusive::link_mode<boost::intrusive::normal_link>> {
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
  /// Its place in the pool, while it is idle.
  idle_blocks::iterator place;
};

/// Keeps freed blocks, with their histories, for reuse: asking the driver costs up to half a millisecond, and fresh
/// memory makes a CPU kernel several times slower. A context has one pool of device memory and one of pinned memory.
/// A block counts against the limit until the driver has let go of it.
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
  /// For work on `queue`. It may be an idle one.
  result<block_ptr> take_scratch_image(const image_layout& layout, queue_id queue);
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
  void release(block_ptr quiet);
  // These need the lock.
  block_ptr withdraw(block& idle);
  bool shed();
  [[nodiscard]] std::size_t ceiling() const;
  [[nodiscard]] std::size_t held() const { return stats_.in_use + stats_.pooled + *leaving_; }

  driver_context_ptr context_;
  mutable std::mutex guard_;
  idle_blocks idle_;
  boost::intrusive::list<block> oldest_first_;
  memory_stats stats_;
  /// The bytes of evicted blocks that the driver still holds. Their release may outlive the pool.
  std::shared_ptr<std::atomic<std::size_t>> leaving_ = std::make_shared<std::atomic<std::size_t>>(0);
  /// Held from evicting blocks that are in use until they are released.
  std::mutex shrinking_;
  std::size_t limit_ = no_limit;
};

using pool_ptr = std::shared_ptr<pool>;

}  // namespace volley::detail
