#pragma once

#include <cstddef>
#include <limits>

#include <volley/core/result.hpp>
#include <volley/detail/ir/term.hpp>

namespace volley::detail {

/// The size of a range with no known end. Small enough that a few of them add up without overflow.
inline constexpr std::size_t unbounded = std::numeric_limits<std::size_t>::max() / 4;

/// Sizes from here on count as having no end: they may be what is left of `unbounded`.
inline constexpr std::size_t endless = unbounded / 2;

constexpr std::size_t minus_or_zero(std::size_t left, std::size_t right) { return left > right ? left - right : 0; }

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
  [[nodiscard]] const term& pending() const { return pending_; }
  [[nodiscard]] std::size_t bias() const { return bias_; }
  /// Whether it is known or a cell plus a constant, the two forms that need no kernel to be read.
  [[nodiscard]] bool is_simple() const;
  /// Waits for the count and reads it. Its pending part must be readable.
  [[nodiscard]] result<std::size_t> fetch() const;

  [[nodiscard]] const verdict_ptr& dependency() const { return dependency_; }
  /// The same count, whose users fail if `dependency` does.
  [[nodiscard]] count depending_on(const verdict_ptr& dependency) const {
    return dependency ? also_on(dependency) : *this;
  }
  /// Whether the two are known to be equal.
  [[nodiscard]] bool same_as(const count& other) const { return pending_ == other.pending_ && bias_ == other.bias_; }

  friend count operator+(const count& left, const count& right);
  /// Stops at zero.
  friend count operator-(const count& left, const count& right);
  friend count operator*(const count& left, std::size_t factor);
  friend count operator/(const count& left, std::size_t divisor);

 private:
  [[nodiscard]] count also_on(const verdict_ptr& dependency) const;

  std::size_t low_;
  std::size_t high_;
  std::size_t bias_ = 0;
  term pending_;
  verdict_ptr dependency_;
};

count smaller(const count& left, const count& right);
count larger(const count& left, const count& right);

}  // namespace volley::detail
