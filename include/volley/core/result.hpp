#pragma once

#include <concepts>
#include <optional>
#include <type_traits>
#include <utility>

#include <volley/core/error.hpp>

namespace volley {

namespace detail {
/// Prints the failure and aborts: the program took the value of a result that has none.
[[noreturn]] void value_is_missing(const error& failure);
}  // namespace detail

/// A value or an error, shaped like `std::expected`. Taking the value of a failed result aborts with the message.
template <class T>
class result {
 public:
  using value_type = T;
  using error_type = volley::error;

  result(T value)
    requires(!std::same_as<T, volley::error>)
      : value_(std::move(value)) {}
  result(std::in_place_t /*tag*/, T value) : value_(std::move(value)) {}
  result(volley::error failure) : error_(std::move(failure)) {}

  [[nodiscard]] bool has_value() const noexcept { return value_.has_value(); }
  /// Absent from `result<bool>`, where it could be mistaken for the value.
  explicit operator bool() const noexcept
    requires(!std::same_as<T, bool>)
  {
    return has_value();
  }
  /// False if there is a value.
  [[nodiscard]] const volley::error& error() const noexcept { return error_; }

  T& value() & { return checked(*this); }
  const T& value() const& { return checked(*this); }
  /// By value, so that `for (auto x : *future.get())` does not dangle.
  T value() && { return std::move(checked(*this)); }
  T& operator*() & { return value(); }
  const T& operator*() const& { return value(); }
  T operator*() && { return std::move(value()); }
  T* operator->() { return &value(); }
  const T* operator->() const { return &value(); }

  template <std::convertible_to<T> U = T>
  T value_or(U&& fallback) const {
    return value_.value_or(std::forward<U>(fallback));
  }
  /// `next(value)`, itself a result, or this error.
  template <std::invocable<const T&> F>
  std::invoke_result_t<F, const T&> and_then(F next) const {
    if (!has_value()) return error_;
    return next(value());
  }
  /// The result of `change(value)`, or this error.
  template <std::invocable<const T&> F>
  result<std::invoke_result_t<F, const T&>> transform(F change) const {
    if (!has_value()) return error_;
    if constexpr (std::is_void_v<std::invoke_result_t<F, const T&>>) {
      change(value());
      return {};
    } else {
      return change(value());
    }
  }
  /// This value, or the result of `recover(error)`.
  template <std::invocable<const volley::error&> F>
  result or_else(F recover) const {
    return has_value() ? *this : result(recover(error_));
  }

  template <class U>
    requires requires(const T& mine, const U& other) { mine == other; }
  bool operator==(const U& other) const {
    return value_.has_value() && *value_ == other;
  }

 private:
  static auto& checked(auto& self) {
    if (!self.value_) detail::value_is_missing(self.error_);
    return *self.value_;
  }

  std::optional<T> value_;
  volley::error error_;
};

template <>
class result<void> {
 public:
  using value_type = void;
  using error_type = volley::error;

  result() = default;
  result(volley::error failure) : error_(std::move(failure)) {}

  [[nodiscard]] bool has_value() const noexcept { return !error_; }
  explicit operator bool() const noexcept { return has_value(); }
  [[nodiscard]] const volley::error& error() const noexcept { return error_; }
  void value() const {
    if (error_) detail::value_is_missing(error_);
  }
  void operator*() const { value(); }

  template <std::invocable F>
  std::invoke_result_t<F> and_then(F next) const {
    if (error_) return error_;
    return next();
  }
  template <std::invocable F>
  result<std::invoke_result_t<F>> transform(F change) const {
    if (error_) return error_;
    if constexpr (std::is_void_v<std::invoke_result_t<F>>) {
      change();
      return {};
    } else {
      return change();
    }
  }
  template <std::invocable<const volley::error&> F>
  result or_else(F recover) const {
    return error_ ? result(recover(error_)) : *this;
  }

 private:
  volley::error error_;
};

}  // namespace volley
