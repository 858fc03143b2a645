#pragma once

#include <cstddef>
#include <cstdint>

#include "memory/marks.hpp"
#include "memory/pool.hpp"

namespace volley::detail {

struct holding;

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

  /// Memory of a recorded chain's own. It has none but what a run lends it, and only that chain may use it.
  static storage_ptr placeholder(std::uint64_t chain, std::size_t bytes, purpose use);

  storage(pool_ptr owner, driver_context_ptr context, block_ptr memory);
  storage(place where, const void* host);
  storage(const storage&) = delete;
  storage& operator=(const storage&) = delete;
  ~storage();

  [[nodiscard]] place where() const { return where_; }
  /// Whether kernels can address it.
  [[nodiscard]] bool is_buffer() const { return where_ == place::device && !memory_->image; }
  /// Null for the user's host memory, as is `memory()`.
  [[nodiscard]] driver_context* context() const { return context_.get(); }
  [[nodiscard]] block* memory() const { return memory_; }
  [[nodiscard]] cl_mem buffer() const { return memory_->buffer.get(); }
  [[nodiscard]] std::byte* host() const { return host_; }
  /// Of host memory. Two ranges over the same memory share no storage, so they are compared by this.
  [[nodiscard]] interval addresses(const interval& bytes) const {
    const auto base = reinterpret_cast<std::uintptr_t>(host_);
    return {base + bytes.begin, base + bytes.end};
  }

  /// Of a placeholder: 0, or the number of its chain, and what it stands for.
  [[nodiscard]] std::uint64_t chain() const { return chain_; }
  [[nodiscard]] const block& wanted() const { return *block_; }
  /// Has a placeholder use the memory of `real`, or none if that is null.
  void borrow(const storage* real);
  /// Makes a placeholder ordinary storage, with the memory of `real`.
  void take_over(storage& real);

  /// Waits for the last writer, then reads the first `bytes`.
  error read_now(void* to, std::size_t bytes) const;

  marks failures;
  /// No user sees it, so writing it does not stop a call from counting as refused.
  bool temporary = false;
  /// Of a pending value: the queue of its call.
  std::weak_ptr<queue_state> home;
  /// See `holder_of`.
  std::weak_ptr<holding> holder;
  /// Whether it starts on a 128-byte line.
  bool aligned = true;

 private:
  place where_;
  pool_ptr owner_;
  driver_context_ptr context_;
  block_ptr block_;
  block* memory_ = block_.get();
  std::byte* host_;
  std::uint64_t chain_ = 0;
};

}  // namespace volley::detail
