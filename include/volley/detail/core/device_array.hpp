#pragma once

#include <cstddef>
#include <memory>

#include <volley/detail/core/call.hpp>
#include <volley/detail/core/holder.hpp>

namespace volley::detail {

struct cursor;

/// The untyped half of the containers. If it could not be made it is empty, and its users fail with the reason.
class device_array {
 public:
  /// Uninitialised. `name` has static storage; a null queue is the default queue.
  device_array(const char* name, const type& element, std::size_t size, queue_ptr queue);
  /// A copy of `contents`. A null queue is theirs.
  device_array(const char* name, const type& element, const sequence& contents, queue_ptr queue);
  /// Uninitialised pinned host memory.
  static device_array pinned(const type& element, std::size_t size, queue_ptr queue);
  static device_array adopted(const type& element, cl_mem buffer, std::size_t size, queue_ptr queue);

  device_array(device_array&& other) noexcept;
  device_array& operator=(device_array&& other) noexcept;
  ~device_array() = default;

  [[nodiscard]] const std::shared_ptr<array_backing>& array() const { return array_; }
  [[nodiscard]] const queue_ptr& queue() const { return array_->origin().queue; }
  [[nodiscard]] std::size_t size() const { return array_->size(); }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] cl_mem buffer() const;
  [[nodiscard]] void* host() const;
  [[nodiscard]] error failure() const;
  void clear_failure();
  void clear();

  /// A start and a size. The call fails unless the host knows both positions, and they are this array's.
  [[nodiscard]] std::pair<std::size_t, std::size_t> part_between(call& self, const cursor& first,
                                                                 const cursor& last) const;
  /// Replaces `erased` elements from `first` on with `inserted`. If the call is refused, nothing changes.
  void splice(call& self, std::size_t first, std::size_t erased, const sequence& inserted);
  /// Moves the elements to storage of exactly this capacity, which is at least the size.
  void reallocate(call& self, std::size_t capacity);

 private:
  [[nodiscard]] std::size_t index_of(call& self, const cursor& at) const;
  void check_context(call& self) const;
  void check_may_move(call& self) const;
  device_array(std::shared_ptr<array_backing> array) { hold(std::move(array)); }
  /// Its capacity is `capacity`, or else its size.
  void hold(std::shared_ptr<array_backing> array, std::size_t capacity = 0);

  std::shared_ptr<array_backing> array_;
  std::size_t capacity_ = 0;
  holder identity_;
};

}  // namespace volley::detail
