#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <limits>

#include <volley/core/result.hpp>
#include <volley/detail/ir/term.hpp>

namespace volley::detail {

/// The size of a range with no known end. Small enough that a few of them add up without overflow.
inline constexpr std::size_t unbounded = std::numeric_limits<std::size_t>::max() / 4;

/// Sizes from here on count as having no end: they may be what is left of `unbounded`.
inline constexpr std::size_t endless = unbounded / 2;

constexpr std::size_t minus_or_zero(std::size_t left, std::size_t right) { return left > right ? left - right : 0; }

/// What few counts have. It is kept apart, so that the others are cheap to copy.
struct count_extras {
  term pending;
  verdict_ptr dependency;
  mutable std::atomic<std::uint32_t> users = 0;

  friend void intrusive_ptr_add_ref(const count_extras* shared) {
    shared->users.fetch_add(1, std::memory_order_relaxed);
  }
  friend void intrusive_ptr_release(const count_extras* shared);
};

/// A size or position. The host knows its bounds; if they differ, it is pending and only the device knows its value.
class count {
 public:
  count(std::size_t value = 0) : low_(value), high_(value), bias_(value) {}
  /// `value` is an index that the caller guarantees to lie in `[low, high]`.
  count(term value, std::size_t low, std::size_t high);

  [[nodiscard]] std::size_t low() const { return low_; }
  [[nodiscard]] std::size_t high() const { return high_; }
  [[nodiscard]] bool known() const { return low_ == high_; }
  [[nodiscard]] term as_term() const;

  /// The value is `pending() + bias()` modulo 2^64. `pending()` is null when the value is known.
  [[nodiscard]] const term& pending() const { return extras().pending; }
  [[nodiscard]] std::size_t bias() const { return bias_; }
  /// Whether it is known or a cell plus a constant, the two forms that need no kernel to be read.
  [[nodiscard]] bool is_simple() const;
  /// Waits for the count and reads it. Its pending part must be readable.
  [[nodiscard]] result<std::size_t> fetch() const;

  [[nodiscard]] const verdict_ptr& dependency() const { return extras().dependency; }
  /// Whether it is a mere number: known, and with no dependency.
  [[nodiscard]] bool is_plain() const { return !extras_; }
  /// The same count, whose users fail if `dependency` does.
  [[nodiscard]] count depending_on(const verdict_ptr& dependency) const {
    return dependency ? also_on(dependency) : *this;
  }
  /// The same count, whose users fail as those of `other` do.
  [[nodiscard]] count depending_on(const count& other) const {
    return other.is_plain() ? *this : depending_on(other.dependency());
  }
  /// Whether the two are known to be equal.
  [[nodiscard]] bool same_as(const count& other) const {
    return bias_ == other.bias_ && (extras_ == other.extras_ || pending() == other.pending());
  }

  friend count operator+(const count& left, const count& right) {
    const bool is_simple = left.is_plain() && right.is_plain() && (left.low_ | right.low_) <= unbounded;
    return is_simple ? count(left.low_ + right.low_) : sum(left, right);
  }
  /// Stops at zero.
  friend count operator-(const count& left, const count& right);
  friend count operator*(const count& left, std::size_t factor);
  friend count operator/(const count& left, std::size_t divisor);

 private:
  static inline constinit const count_extras no_extras{};  // A DLL exports only functions.
  [[nodiscard]] const count_extras& extras() const { return extras_ ? *extras_ : no_extras; }
  void set_extras(term pending, verdict_ptr dependency);
  static count sum(const count& left, const count& right);
  [[nodiscard]] count also_on(const verdict_ptr& dependency) const;

  std::size_t low_;
  std::size_t high_;
  std::size_t bias_ = 0;
  boost::intrusive_ptr<const count_extras> extras_;
};

count smaller(const count& left, const count& right);
count larger(const count& left, const count& right);

}  // namespace volley::detail
