#pragma once

#include <concepts>
#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

#include <boost/mp11/algorithm.hpp>
#include <volley/core/command_queue.hpp>
#include <volley/core/element.hpp>
#include <volley/detail/ir/statements.hpp>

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
  if constexpr (element<X>) {
    return constant(type_of<X>(), &value);
  } else {
    return inside::state(to_expr(value)).read();
  }
}

/// The type that an operand has on the device.
template <class X>
using value_of_t = typename std::remove_cvref_t<decltype(to_expr(std::declval<const X&>()))>::value_type;

/// Converts the term if it has another type.
template <class T>
expr<T> typed(term value) {
  return inside::make<expr<T>>(convert(type_of<T>(), std::move(value)));
}

/// The types that a structured binding of a `T` has, as a list.
template <class T>
struct members_of {};

template <class A, class B>
struct members_of<std::pair<A, B>> : std::type_identity<boost::mp11::mp_list<A, B>> {};
template <class... T>
struct members_of<std::tuple<T...>> : std::type_identity<boost::mp11::mp_list<T...>> {};
template <class T, std::size_t N>
struct members_of<std::array<T, N>> : std::type_identity<boost::mp11::mp_repeat_c<boost::mp11::mp_list<T>, N>> {};
template <class T, std::size_t N>
struct members_of<vec<T, N>> : members_of<std::array<T, N>> {};

template <class T>
  requires boost::describe::has_describe_members<T>::value
struct members_of<T> {
  template <class Member>
  using type_at = decltype(std::declval<T&>().*Member::pointer);
  using type = boost::mp11::mp_transform<
      type_at, boost::describe::describe_members<T, boost::describe::mod_any_access | boost::describe::mod_inherited>>;
};

template <std::size_t I, class T>
using member_t = value_form_t<boost::mp11::mp_at_c<typename members_of<T>::type, I>>;

template <class T>
using item_t = value_form_t<decltype(std::declval<T>()[0])>;

template <class T>
concept indexable = requires(T whole) { whole[0]; };

namespace lookup {

/// Argument-dependent lookup finds the mathematics in this namespace for whatever derives from it.
struct with_mathematics {};

}  // namespace lookup

/// C++ cannot overload the dot, but the commonest names can say so.
struct without_dots : lookup::with_mathematics {
#if defined(__GNUC__) || defined(__clang__)
  __attribute__((unavailable(
      "write p[&point::x] for a member, and vl::get<0>(p) for a lane or a pair's first"))) static const int x,
      y, z, w, first, second;
#endif
};

}  // namespace detail

/// The symbolic value with which a generic lambda is traced: a `T` that only the device will know. It is a variable as
/// in C++: copies are independent, and its members and elements can be assigned and bound to references.
template <class T>
class expr : public detail::without_dots {
 public:
  using value_type = T;

  expr() : state_(initial_value()) {}
  template <detail::operand X>
  expr(const X& value) : state_(detail::convert(detail::type_of<T>(), detail::term_of(value))) {}
  // Moving copies, so that no value is ever empty.
  expr(const expr&) = default;
  ~expr() = default;

  // NOLINTBEGIN(*-unconventional-assign-operator,*-self-assignment,cert-oop54-cpp,*-copy-assignment-signature)
  expr& operator=(const expr& value) & {
    state_.assign(value.state_.read());
    return *this;
  }

  /// A store, as in `view[i] = x`.
  expr operator=(const expr& value) && {
    expr stored = value;
    state_.store(stored.state_.read());
    return stored;
  }
  // NOLINTEND(*-unconventional-assign-operator,*-self-assignment,cert-oop54-cpp,*-copy-assignment-signature)

  /// A member: `p[&point::x]`.
  template <class Member, class Owner>
    requires std::is_base_of_v<Owner, T>
  expr<detail::value_form_t<Member>>& operator[](Member Owner::* member) & {
    return part<detail::value_form_t<Member>>(selector_of(member));
  }
  template <class Member, class Owner>
    requires std::is_base_of_v<Owner, T>
  const expr<detail::value_form_t<Member>>& operator[](Member Owner::* member) const& {
    return part<detail::value_form_t<Member>>(selector_of(member));
  }
  template <class Member, class Owner>
    requires std::is_base_of_v<Owner, T>
  expr<detail::value_form_t<Member>> operator[](Member Owner::* member) const&& {
    return copy_of_part<detail::value_form_t<Member>>(selector_of(member));
  }

  /// An element of an array or a lane of a vector. The index is not checked.
  template <detail::operand Index, detail::indexable Whole = T>
  expr<detail::item_t<Whole>>& operator[](const Index& index) & {
    return part<detail::item_t<T>>(selector_at(index));
  }
  template <detail::operand Index, detail::indexable Whole = T>
  const expr<detail::item_t<Whole>>& operator[](const Index& index) const& {
    return part<detail::item_t<T>>(selector_at(index));
  }
  template <detail::operand Index, detail::indexable Whole = T>
  expr<detail::item_t<Whole>> operator[](const Index& index) const&& {
    return copy_of_part<detail::item_t<T>>(selector_at(index));
  }

  /// For structured bindings.
  template <std::size_t I>
  [[nodiscard]] auto& get() & {
    return part<detail::member_t<I, T>>(selector_for<I>());
  }
  template <std::size_t I>
  [[nodiscard]] const auto& get() const& {
    return part<detail::member_t<I, T>>(selector_for<I>());
  }
  template <std::size_t I>
  [[nodiscard]] auto get() const&& {
    return copy_of_part<detail::member_t<I, T>>(selector_for<I>());
  }

  [[nodiscard]] auto real() const
    requires detail::complex_number<T>
  {
    return detail::typed<typename T::value_type>(detail::member(state_.read(), 0));
  }

  [[nodiscard]] auto imag() const
    requires detail::complex_number<T>
  {
    return detail::typed<typename T::value_type>(detail::member(state_.read(), 1));
  }

  template <std::same_as<bool> Bool>
  explicit operator Bool() const {
    static_assert(detail::never<Bool>,
                  "a traced value cannot steer `if`, `?:` or a loop: write vl::if_ or vl::while_, or use "
                  "vl::if_else(condition, a, b)");
    return false;
  }

  /// @cond
  // Every function of <cmath> has an overload that takes this, and few others do.
  template <std::same_as<long double> Real>
  operator Real() const {
    static_assert(detail::never<Real>,
                  "a traced value is no host number: write vl::sqrt(x), or sqrt(x) without `std::`, and so on");
    return 0;
  }
  /// @endcond

 private:
  friend struct detail::inside;
  template <class>
  friend class expr;

  explicit expr(detail::term value) : state_(std::move(value)) {}
  expr(detail::term value, bool is_element) : state_(std::move(value), is_element) {}
  explicit expr(detail::slot::link* to) : state_(to) {}

  static detail::term initial_value() {
    // As an argument, a private array of zeros would take long to pass and to read.
    if constexpr (sizeof(T) > 16 && std::is_trivially_default_constructible_v<T>) {
      return detail::zero_of(detail::type_of<T>());
    } else {
      return detail::term_of(T{});
    }
  }

  template <class Member, class Owner>
  static detail::selector selector_of(Member Owner::* member) {
    const detail::type& of = detail::type_of<Member>();
    return {&of, detail::member_number(detail::type_of<T>(), detail::offset_of<T>(member), of)};
  }
  template <class Index>
  static detail::selector selector_at(const Index& index) {
    return {&detail::type_of<detail::item_t<T>>(), 0, detail::term_of(index)};
  }
  template <std::size_t I>
  static detail::selector selector_for() {
    return {&detail::type_of<detail::member_t<I, T>>(), detail::binding_number(detail::type_of<T>(), I)};
  }

  template <class Part>
  [[nodiscard]] expr<Part>& part(const detail::selector& which) const {
    const auto make = [](detail::slot::link* to) { return std::shared_ptr<void>(new expr<Part>(to)); };
    return *static_cast<expr<Part>*>(state_.part(which, make));
  }
  template <class Part>
  [[nodiscard]] expr<Part> copy_of_part(const detail::selector& which) const {
    return {detail::select_part(state_.read(), which), state_.is_element()};
  }

  detail::slot state_;
};

template <detail::operand X>
expr(const X&) -> expr<detail::value_of_t<X>>;

}  // namespace volley

template <class T>
  requires requires { typename volley::detail::members_of<T>::type; }
struct std::tuple_size<volley::expr<T>>
    : std::integral_constant<std::size_t, boost::mp11::mp_size<typename volley::detail::members_of<T>::type>::value> {};

template <std::size_t I, class T>
struct std::tuple_element<I, volley::expr<T>> {
  using type = volley::expr<volley::detail::member_t<I, T>>;
};
