#pragma once

#include <compare>
#include <cstddef>
#include <functional>
#include <iterator>
#include <memory>
#include <type_traits>
#include <utility>

#include <volley/core/command_queue.hpp>
#include <volley/core/element.hpp>
#include <volley/detail/ir/sequence.hpp>

namespace volley {

template <class T>
class iterator;

namespace detail {

template <class T>
class base_iterator;

/// A position in a backing.
struct cursor {
  std::shared_ptr<const backing> from;
  count index;
};

/// Says which position each one of an adaptor stands for. Gives the same elements.
sequence with_base(sequence adaptor, std::function<cursor(const count&)> base_at);
/// In no range, unless `at` is a position of an adaptor.
cursor base_of(const cursor& at);

}  // namespace detail

/// A position in a device container or a lazy range; read-only if `T` is const. It keeps the storage alive. The host
/// cannot dereference it: use `vl::read` and `vl::write`.
template <class T>
class iterator {
 public:
  using value_type = std::remove_const_t<T>;
  using difference_type = std::ptrdiff_t;
  using reference = T&;
  using pointer = void;
  using iterator_category = std::random_access_iterator_tag;

  iterator() = default;
  template <class Mutable>
    requires(std::is_same_v<const Mutable, T> && !std::is_const_v<Mutable>)
  iterator(const iterator<Mutable>& other) : state_(detail::inside::state(other)) {}

  template <class Never = T>
  Never& operator*() const {
    static_assert(detail::never<Never>,
                  "the host cannot dereference a device iterator: use vl::read(it) or vl::write(it, value)");
  }

  /// Of a transform, reverse or strided iterator, the position that it adapts; of a permutation iterator, that among
  /// its indices. The result converts to an iterator of the adapted elements, and `base<U>()` is one at once.
  template <class Element = T>
  [[nodiscard]] detail::base_iterator<Element> base() const {
    return detail::base_iterator<Element>(detail::base_of(state_));
  }

  iterator& operator+=(difference_type steps) {
    detail::count& index = state_.index;
    const auto unsigned_steps = static_cast<std::size_t>(steps);
    // A known position may leave its range and come back. A call that gets it while outside is refused.
    index = index.known() ? detail::count(index.low() + unsigned_steps).depending_on(index.dependency())
            : steps < 0   ? index - (0 - unsigned_steps)
                          : index + unsigned_steps;
    return *this;
  }
  iterator& operator-=(difference_type steps) { return *this += -steps; }
  iterator& operator++() { return *this += 1; }
  iterator& operator--() { return *this -= 1; }
  iterator operator++(int) { return std::exchange(*this, *this + 1); }
  iterator operator--(int) { return std::exchange(*this, *this - 1); }

  friend iterator operator+(iterator at, difference_type steps) { return at += steps; }
  friend iterator operator+(difference_type steps, iterator at) { return at += steps; }
  friend iterator operator-(iterator at, difference_type steps) { return at -= steps; }
  /// The end of a range with a pending size counts as its upper bound; `vl::distance` has the exact value.
  friend difference_type operator-(const iterator& last, const iterator& first) {
    return static_cast<difference_type>(last.state_.index.high() - first.state_.index.high());
  }
  friend bool operator==(const iterator& left, const iterator& right) { return left - right == 0; }
  friend std::strong_ordering operator<=>(const iterator& left, const iterator& right) { return left - right <=> 0; }

 private:
  friend struct detail::inside;
  explicit iterator(detail::cursor at) : state_(std::move(at)) {}

  detail::cursor state_;
};

namespace detail {

/// An iterator does not know the type of what it adapts. A call checks that when it gets one.
template <class T>
class base_iterator : public iterator<T> {
 public:
  explicit base_iterator(cursor at) : iterator<T>(inside::make<iterator<T>>(std::move(at))) {}

  template <class U>
    requires(!std::is_convertible_v<iterator<T>, iterator<U>>)
  operator iterator<U>() const {
    return as<U>();
  }

  template <class U>
  friend bool operator==(const base_iterator& left, const iterator<U>& right) {
    return left.as<U>() == right;
  }
  friend bool operator==(const base_iterator& left, const base_iterator& right) {
    return left.as<T>() == right.as<T>();
  }
  template <class U>
  friend std::ptrdiff_t operator-(const base_iterator& last, const iterator<U>& first) {
    return last.as<U>() - first;
  }

 private:
  template <class U>
  [[nodiscard]] iterator<U> as() const {
    return inside::make<iterator<U>>(inside::state<iterator<T>>(*this));
  }
};

}  // namespace detail

/// Elements that a device can read, and write unless `T` is const: part of a container, or a lazy range.
template <class T>
class range {
 public:
  using value_type = std::remove_const_t<T>;

  // Moving copies, so that no range is ever empty.
  range(const range&) = default;
  range& operator=(const range&) = default;
  ~range() = default;

  [[nodiscard]] iterator<T> begin() const {
    return detail::inside::make<iterator<T>>(
        detail::cursor{state_.from(), state_.offset().depending_on(state_.size())});
  }
  [[nodiscard]] iterator<T> end() const {
    return detail::inside::make<iterator<T>>(detail::cursor{state_.from(), state_.offset() + state_.size()});
  }
  /// The size, or an upper bound of it if it is pending; `vl::distance` has the exact value.
  [[nodiscard]] std::size_t size_bound() const { return state_.size().high(); }
  /// The same as `size_bound`, and so not the size where that is pending.
  [[nodiscard]] std::size_t size() const { return size_bound(); }
  /// Whether it is known to be empty.
  [[nodiscard]] bool empty() const { return size() == 0; }

 private:
  friend struct detail::inside;
  explicit range(detail::sequence elements) : state_(std::move(elements)) {}

  detail::sequence state_;
};

}  // namespace volley
