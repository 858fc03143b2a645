#pragma once

#include <cstddef>
#include <functional>
#include <type_traits>
#include <utility>

#include <volley/detail/algorithm/sieve.hpp>
#include <volley/detail/typed/slice.hpp>

namespace volley {

/// What `views::filter` gives: a lazy range with no size and no iterators.
template <class T>
class filtered {
 public:
  using value_type = std::remove_const_t<T>;

  // Moving copies, so that no range is ever empty.
  filtered(const filtered&) = default;
  filtered& operator=(const filtered&) = default;
  ~filtered() = default;

  /// @cond
  [[nodiscard]] iterator<T> begin() const {
    static_assert(detail::never<T>,
                  "a filtered range has no size and no iterators: copy it first, as in `end = vl::copy(range, v)`");
    return {};
  }
  [[nodiscard]] iterator<T> end() const { return begin(); }
  [[nodiscard]] std::size_t size() const { return begin() - end(); }
  /// @endcond

 private:
  friend struct detail::inside;
  explicit filtered(detail::sieve kept) : state_(std::move(kept)) {}

  detail::sieve state_;
};

namespace detail {

/// A filtered range as an algorithm's body sees it. The members are those of `slice_of`.
template <class T>
struct filtered_slice : sieve {
  using element_type = T;
  using value_type = std::remove_const_t<T>;

  template <class F>
  [[nodiscard]] unary predicate(const F& function) const {
    return lazy_slice<T>().predicate(function);
  }
  template <class X>
  [[nodiscard]] unary equal_to(const X& value) const {
    return lazy_slice<T>().equal_to(value);
  }
  template <class F>
  [[nodiscard]] auto applied(const F& function) const {
    using result = traced_result_t<F, value_type>;
    return filtered_slice<const result>{
        transformed(*this, type_of<result>(), trace_unary<result, value_type>(function))};
  }
  [[nodiscard]] sequence flags(unary test) const { return kept_and(*this, std::move(test)); }
  template <class F>
  [[nodiscard]] sequence tested(const F& pred) const {
    return flags(predicate(pred));
  }
};

template <class R>
inline constexpr bool is_filtered = false;
template <class T>
inline constexpr bool is_filtered<filtered<T>> = true;

// Clang works out an overload's result before its constraints, and must not reach `begin()` that way.
template <class R, class T>
struct slice_type<R, filtered<T>> : std::type_identity<lazy_slice<T>> {};

template <class T>
filtered_slice<T> open_filtered(const filtered<T>& kept) {
  return {inside::state(kept)};
}

}  // namespace detail
}  // namespace volley
