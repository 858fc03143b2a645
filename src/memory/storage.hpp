#pragma once

#include <cstddef>
#include <cstdint>

#include "memory/marks.hpp"
#include "memory/pool.hpp"

namespace volley::detail {

enum class place : std::uint8_t {
  device,
  pinned,
  borrowed,  ///< The user's memory, promised to outlive the work.
  caller,    ///< The user's memory, for the length of one call.
};

/// The memory behind a container, a scratch array or a host range. Whatever refers to it keeps it alive; work in flight
/// need not, since its block goes back to the pool with its history.
class storage {
 public:
  static result<storage_ptr> take(const pool_ptr& from, std::size_t bytes, purpose use, queue_id queue);
  static storage_ptr adopt(driver_context_ptr context, foreign_buffer buffer);

  storage(pool_ptr owner, driver_context_ptr context, block_ptr memory);
  storage(place where, const void* host);
  storage(const storage&) = delete;
  storage& operator=(const storage&) = delete;
  ~storage();

  [[nodiscard]] place where() const { return where_; }
  /// Whether kernels can address it.
  [[nodiscard]] bool is_buffer() const { return where_ == place::device && !block_->image; }
  /// Null for the user's host memory, as is `memory()`.
  [[nodiscard]] driver_context* context() const { return context_.get(); }
  [[nodiscard]] block* memory() const { return block_.get(); }
  [[nodiscard]] cl_mem buffer() const { return block_->buffer.get(); }
  [[nodiscard]] std::byte* host() const { return host_; }
  /// Of host memory. Two ranges over the same memory share no storage, so they are compared by this.
  [[nodiscard]] interval addresses(const interval& bytes) const {
    const auto base = reinterpret_cast<std::uintptr_t>(host_);
    return {base + bytes.begin, base + bytes.end};
  }

  /// Waits for the last writer, then reads the first `bytes`.
  error read_now(void* to, std::size_t bytes) const;

  marks failures;
  /// No user sees it, so writing it does not stop a call from counting as refused.
  bool temporary = false;
  /// Of a pending value: the queue of its call.
  std::weak_ptr<queue_state> home;
  /// Whether it starts on a 128-byte line.
  bool aligned = true;

 private:
  place where_;
  pool_ptr owner_;
  driver_context_ptr context_;
  block_ptr block_;
  std::byte* host_;
};

}  // namespace volley::detail
