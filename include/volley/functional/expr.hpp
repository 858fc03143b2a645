#pragma once

#include <concepts>
#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

#include <volley/core/command_queue.hpp>
#include <volley/core/element.hpp>
#include <volley/detail/ir/term.hpp>

namespace volley {

template <class T>
class expr;

namespace detail {

/// Has `to_expr(x)` for whatever may be a term in a function. `symbolic` says that it is not a plain host value.
template <class X>
struct operand_traits {
  static constexpr bool symbolic = false;

  static auto to_expr(const X& value) { return inside::make<expr<value_form_t<X>>>(constant(type_of<X>(), &value)); }
};

template <class T>
struct operand_traits<expr<T>> {
  static constexpr bool symbolic = true;

  static const expr<T>& to_expr(const expr<T>& value) { return value; }
};

template <class X>
concept operand = element<X> || operand_traits<X>::symbolic;

template <class X>
decltype(auto) to_expr(const X& value) {
  return operand_traits<X>::to_expr(value);
}

template <class X>
term term_of(const X& value) {
  return inside::state(to_expr(value));
}

/// The type that an operand has on the device.
template <class X>
using value_of_t = typename std::remove_cvref_t<decltype(to_expr(std::declval<const X&>()))>::value_type;

/// Converts the term if it has another type.
template <class T>
expr<T> typed(term value) {
  return inside::make<expr<T>>(convert(type_of<T>(), std::move(value)));
}

}  // namespace detail

/// The symbolic value with which a generic lambda is traced: a `T` that only the device will know.
template <class T>
class expr {
 public:
  using value_type = T;

  expr() : expr(T{}) {}
  template <detail::operand X>
  expr(const X& value) : state_(detail::convert(detail::type_of<T>(), detail::term_of(value))) {}
  // Moving copies, so that no value is ever empty.
  expr(const expr&) = default;
  expr& operator=(const expr&) = default;
  ~expr() = default;

  /// A member: `p[&point::x]`.
  template <class Member, class Owner>
    requires std::is_base_of_v<Owner, T>
  expr<detail::value_form_t<Member>> operator[](Member Owner::* member) const {
    return detail::typed<detail::value_form_t<Member>>(
        detail::member_at(state_, detail::offset_of<T>(member), detail::type_of<Member>()));
  }

  /// An element of an array or a lane of a vector. The index is not checked.
  template <detail::operand Index>
    requires requires(T whole) { whole[0]; }
  auto operator[](const Index& index) const {
    using item = detail::value_form_t<decltype(std::declval<T>()[0])>;
    return detail::typed<item>(detail::subscript(state_, detail::term_of(index)));
  }

  [[nodiscard]] auto real() const
    requires detail::complex_number<T>
  {
    return detail::typed<typename T::value_type>(detail::member(state_, 0));
  }

  [[nodiscard]] auto imag() const
    requires detail::complex_number<T>
  {
    return detail::typed<typename T::value_type>(detail::member(state_, 1));
  }

  /// For structured bindings.
  template <std::size_t I>
  [[nodiscard]] auto get() const {
    if constexpr (detail::is_vec<T>) {
      return detail::typed<detail::value_form_t<decltype(std::declval<T>()[0])>>(detail::member(state_, I));
    } else {
      return detail::typed<detail::value_form_t<std::tuple_element_t<I, T>>>(detail::member(state_, I));
    }
  }

  template <class Bool>
    requires std::same_as<Bool, bool>
  explicit operator Bool() const {
    static_assert(detail::never<Bool>,
                  "a traced value cannot steer `if`, `?:` or a loop: use vl::if_else(condition, a, b)");
    return false;
  }

 private:
  friend struct detail::inside;
  explicit expr(detail::term value) : state_(std::move(value)) {}

  detail::term state_;
};

template <detail::operand X>
expr(const X&) -> expr<detail::value_of_t<X>>;

}  // namespace volley

template <class T>
  requires requires { std::tuple_size<T>::value; }
struct std::tuple_size<volley::expr<T>> : std::tuple_size<T> {};

template <std::size_t I, class T>
struct std::tuple_element<I, volley::expr<T>> {
  using type = volley::expr<volley::detail::value_form_t<std::tuple_element_t<I, T>>>;
};
