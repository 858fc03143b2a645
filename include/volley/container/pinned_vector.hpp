#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <memory>
#include <utility>

#include <boost/stl_interfaces/iterator_interface.hpp>
#include <volley/container/vector.hpp>

namespace volley {

namespace detail {

/// A pointer that also knows its container, so that a call need not wait for the memory.
template <class T>
class pinned_iterator
    : public boost::stl_interfaces::iterator_interface<pinned_iterator<T>, std::contiguous_iterator_tag,
                                                       std::remove_const_t<T>, T&, T*> {
 public:
  pinned_iterator() = default;
  pinned_iterator(std::shared_ptr<const backing> from, T* zero, T* at) : from_(std::move(from)), zero_(zero), at_(at) {}
  template <class Mutable>
    requires(std::is_same_v<const Mutable, T> && !std::is_const_v<Mutable>)
  pinned_iterator(const pinned_iterator<Mutable>& other) : pinned_iterator(other.from_, other.zero_, other.at_) {}

  T* operator->() const { return at_; }

 private:
  template <class>
  friend class pinned_iterator;
  friend struct position_traits<pinned_iterator>;
  friend boost::stl_interfaces::access;

  T*& base_reference() noexcept { return at_; }
  [[nodiscard]] T* base_reference() const noexcept { return at_; }

  std::shared_ptr<const backing> from_;
  T* zero_ = nullptr;
  T* at_ = nullptr;
};

template <class T>
struct position_traits<pinned_iterator<T>> {
  using element = T;

  static position<pinned_iterator<T>> open(const pinned_iterator<T>& at) {
    if (!at.from_) return {open_position(iterator<T>())};
    return {{at.from_, static_cast<std::size_t>(at.at_ - at.zero_)}, {at.from_, at.zero_, at.zero_}};
  }
};

}  // namespace detail

/// Host memory that the device copies at full speed. Calls on it do not wait, and keep it alive; the host must wait
/// for them before it touches the elements.
template <class T>
class pinned_vector {
  static_assert(detail::check_element<T>());

 public:
  using value_type = T;
  using size_type = std::size_t;
  using iterator = detail::pinned_iterator<T>;
  using const_iterator = detail::pinned_iterator<const T>;

  pinned_vector() : pinned_vector(0, uninitialized) {}
  explicit pinned_vector(std::size_t size, detail::optional_queue queue = {})
      : pinned_vector(size, T{}, std::move(queue)) {}
  pinned_vector(std::size_t size, const T& value, detail::optional_queue queue = {})
      : pinned_vector(size, uninitialized, std::move(queue)) {
    std::uninitialized_fill_n(data(), this->size(), value);
  }
  pinned_vector(std::size_t size, uninitialized_t /*tag*/, detail::optional_queue queue = {})
      : array_(detail::device_array::pinned(detail::type_of<T>(), size, std::move(queue.state))) {}
  template <class R>
    requires(!std::same_as<R, pinned_vector> && requires(const R& host) { static_cast<T>(*std::data(host)); })
  explicit pinned_vector(const R& host, detail::optional_queue queue = {})
      : pinned_vector(std::size(host), uninitialized, std::move(queue)) {
    std::uninitialized_copy_n(std::data(host), size(), data());
  }

  [[nodiscard]] std::size_t size() const { return array_.size(); }
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] T* data() { return static_cast<T*>(array_.host()); }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(array_.host()); }
  T& operator[](std::size_t index) { return data()[index]; }
  const T& operator[](std::size_t index) const { return data()[index]; }

  [[nodiscard]] iterator begin() { return {array_.array(), data(), data()}; }
  [[nodiscard]] iterator end() { return {array_.array(), data(), data() + size()}; }
  [[nodiscard]] const_iterator begin() const { return {array_.array(), data(), data()}; }
  [[nodiscard]] const_iterator end() const { return {array_.array(), data(), data() + size()}; }

  /// As `vector`'s.
  [[nodiscard]] volley::error error() const { return array_.failure(); }
  void clear_error() { array_.clear_failure(); }

 private:
  detail::device_array array_;
};

}  // namespace volley
