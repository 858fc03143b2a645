#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

#include <boost/current_function.hpp>
#include <boost/describe/class.hpp>
#include <boost/describe/members.hpp>
#include <volley/core/half.hpp>
#include <volley/core/vector_types.hpp>
#include <volley/detail/ir/type.hpp>

namespace volley {

namespace detail {

/// Has `describe()` for each element type.
template <class T>
struct layout {};

}  // namespace detail

/// What a device can hold: a number, a `half`, an enumeration, a `vec`, a `std::complex`, a pair, tuple or array of
/// elements, or a trivially copyable struct under `BOOST_DESCRIBE_STRUCT`.
template <class T>
concept element = requires { detail::layout<std::remove_cv_t<T>>::describe(); };

namespace detail {

template <class...>
inline constexpr bool never = false;

template <class T>
constexpr bool check_element() {
  static_assert(element<T>,
                "not an element type: list the struct's members with BOOST_DESCRIBE_STRUCT(name, (), (members...))");
  return element<T>;
}

/// Kernels hold several elements on a work-item's stack, whose overflow no driver reports.
template <class T>
constexpr std::size_t checked_size() {
  static_assert(sizeof(T) <= 65536,
                "an element may have up to 64 KiB: keep larger data in a vector, and view it in rows");
  return sizeof(T);
}

template <class T>
const type& type_of() {
  if constexpr (check_element<T>()) {
    static const type* const described = &intern(layout<std::remove_cv_t<T>>::describe());
    return *described;
  } else {
    return void_type();
  }
}

/// Where the part that `select` picks lies in a `T`.
template <class T>
std::size_t measure(auto select) {
  union unconstructed {
    unconstructed() {}   // NOLINT(modernize-use-equals-default): that would be deleted.
    ~unconstructed() {}  // NOLINT(modernize-use-equals-default)
    T object;
  } probe;
  return static_cast<std::size_t>(reinterpret_cast<const char*>(&select(probe.object)) -
                                  reinterpret_cast<const char*>(&probe.object));
}

template <class T, class Member, class Owner>
std::size_t offset_of(Member Owner::* member) {
  return measure<T>([member](T& object) -> auto& { return object.*member; });
}

template <class T>
concept number = (std::is_arithmetic_v<T> && sizeof(T) <= 8) || std::is_enum_v<T>;

/// Spares every user `<complex>`.
template <class T>
concept complex_number =
    std::floating_point<typename T::value_type> && sizeof(T) == 2 * sizeof(typename T::value_type) &&
    requires(T value) { value.imag(value.real()); };

template <number T>
struct layout<T> {
  static type describe() {
    if constexpr (std::is_enum_v<T>) {
      return type_of<std::underlying_type_t<T>>();
    } else {
      return {std::same_as<T, bool>    ? type_kind::boolean
              : std::floating_point<T> ? type_kind::floating
              : std::is_signed_v<T>    ? type_kind::signed_integer
                                       : type_kind::unsigned_integer,
              sizeof(T), sizeof(T)};
    }
  }
};

template <number T, std::size_t N>
  requires(N == 2 || N == 3 || N == 4 || N == 8 || N == 16)
struct layout<vec<T, N>> {
  static type describe() {
    return {.kind = type_kind::vector,
            .size = sizeof(vec<T, N>),
            .alignment = sizeof(vec<T, N>),
            .lane = &type_of<T>(),
            .lanes = N};
  }
};

template <>
struct layout<half> {
  static type describe() { return {type_kind::floating, sizeof(half), alignof(half)}; }
};

template <std::size_t N>
struct layout<vec<half, N>> {
  static type describe() {
    static_assert(never<vec<half, N>>, "there are no vectors of vl::half: use std::array<vl::half, N>");
    return void_type();
  }
};

template <element T, std::size_t N>
  requires(N > 0)
struct layout<std::array<T, N>> {
  static type describe() {
    return {.kind = type_kind::array,
            .size = checked_size<std::array<T, N>>(),
            .alignment = type_of<T>().alignment,
            .lane = &type_of<T>(),
            .lanes = N};
  }
};

template <element T, std::size_t N>
struct layout<T[N]> : layout<std::array<T, N>> {};  // NOLINT(*-avoid-c-arrays)

template <complex_number T>
struct layout<T> {
  static type describe() {
    const type& part = type_of<typename T::value_type>();
    return {.kind = type_kind::record,
            .size = sizeof(T),
            .alignment = part.size,
            .fields = {{"x", 0, &part}, {"y", part.size, &part}},
            .is_complex = true};
  }
};

template <element First, element Second>
struct layout<std::pair<First, Second>> {
  static type describe() {
    static_cast<void>(checked_size<std::pair<First, Second>>());
    return pair_type(type_of<First>(), type_of<Second>());
  }
};

template <element... Parts>
  requires(sizeof...(Parts) > 0)
struct layout<std::tuple<Parts...>> {
  static type describe() {
    using whole = std::tuple<Parts...>;
    type described{type_kind::record, checked_size<whole>(), alignof(whole)};
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      described.fields = {{"v" + std::to_string(I),
                           measure<whole>([](whole& object) -> auto& { return std::get<I>(object); }),
                           &type_of<Parts>()}...};
    }(std::index_sequence_for<Parts...>{});
    return described;
  }
};

template <class T>
const char* function_naming() {
  return BOOST_CURRENT_FUNCTION;
}

template <class T>
  requires(boost::describe::has_describe_members<T>::value && std::is_trivially_copyable_v<T> && std::is_class_v<T> &&
           !complex_number<T>)
struct layout<T> {
  static type describe() {
    return from(boost::describe::describe_members < T,
                boost::describe::mod_any_access | boost::describe::mod_inherited > {});
  }

  template <template <class...> class List, class... Members>
  static type from(List<Members...> /*members*/) {
    return {type_kind::record,
            checked_size<T>(),
            alignof(T),
            name_in(function_naming<T>()),
            {{Members::name, offset_of<T>(Members::pointer),
              &type_of<std::remove_cvref_t<decltype(std::declval<T&>().*Members::pointer)>>()}...}};
  }
};

/// A C array as a value is a `std::array`.
template <class T>
struct value_form {
  using type = T;
};

template <class T, std::size_t N>
struct value_form<T[N]> {  // NOLINT(*-avoid-c-arrays)
  using type = std::array<typename value_form<T>::type, N>;
};

template <class T>
using value_form_t = typename value_form<std::remove_cvref_t<T>>::type;

template <class T>
inline constexpr bool is_vec = false;
template <class T, std::size_t N>
inline constexpr bool is_vec<vec<T, N>> = true;

}  // namespace detail
}  // namespace volley
