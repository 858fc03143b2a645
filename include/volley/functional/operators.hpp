#pragma once

#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

#include <volley/functional/placeholders.hpp>

// The operators of traced values, with C++'s promotions.
namespace volley {

namespace detail {

template <class T>
struct promotion {
  using type = T;
};

template <class T>
  requires std::is_arithmetic_v<T>
struct promotion<T> {
  using type = decltype(+T{});
};

template <class T>
  requires(std::is_enum_v<T> && !std::is_convertible_v<T, int>)
struct promotion<T> : promotion<std::underlying_type_t<T>> {};

/// An unscoped enumeration promotes by its values, not by its underlying type.
template <class T>
  requires(std::is_enum_v<T> && std::is_convertible_v<T, int>)
struct promotion<T> {
  using type = decltype(+T{});
};

template <>
struct promotion<half> : promotion<sum_t<half>> {};

template <class T>
using promoted_t = typename promotion<T>::type;

template <class T>
struct lane_of {
  using type = T;
};

template <class T, std::size_t N>
struct lane_of<vec<T, N>> : lane_of<T> {};

template <class T>
inline constexpr std::size_t lanes_of = 1;
template <class T, std::size_t N>
inline constexpr std::size_t lanes_of<vec<T, N>> = N;

/// The type of a vector's lanes, or else `T` itself.
template <class T>
using lane_t = typename lane_of<T>::type;

/// The type in which two operands meet. A number gives way to whatever else the other is.
template <class A, class B>
struct meeting {
  using type = std::conditional_t<std::is_arithmetic_v<A>, B, A>;
};

template <class A, class B>
  requires(std::is_arithmetic_v<A> && std::is_arithmetic_v<B>)
struct meeting<A, B> : std::common_type<A, B> {};

template <class A, class B>
  requires(number<A> && number<B> && !std::is_same_v<A, B> && (std::is_enum_v<A> || std::is_enum_v<B>))
struct meeting<A, B> : std::common_type<promoted_t<A>, promoted_t<B>> {};

template <class A, class B>
  requires(std::is_same_v<A, half> != std::is_same_v<B, half>)
struct meeting<A, B> : meeting<sum_t<A>, sum_t<B>> {};

template <complex_number A, complex_number B>
struct meeting<A, B> : std::conditional<(sizeof(A) < sizeof(B)), B, A> {};

template <class Lane, std::size_t N, number B>
struct meeting<vec<Lane, N>, B> {
  static_assert(spreads_over<B, Lane>, "the number would be truncated: convert the vector first, with vl::cast");
  using type = vec<Lane, N>;
};

template <number A, class Lane, std::size_t N>
struct meeting<A, vec<Lane, N>> : meeting<vec<Lane, N>, A> {};

template <class A, std::size_t M, class B, std::size_t N>
struct meeting<vec<A, M>, vec<B, N>> {
  static_assert(std::is_same_v<vec<A, M>, vec<B, N>>, "the vectors have different types: convert one with vl::cast");
  using type = vec<A, M>;
};

template <class A, class B>
using meeting_t = typename meeting<A, B>::type;

template <class A, class B, class C, class D>
struct meeting<std::pair<A, B>, std::pair<C, D>> {
  using type = std::pair<meeting_t<A, C>, meeting_t<B, D>>;
};

template <class... A, class... B>
  requires(sizeof...(A) == sizeof...(B))
struct meeting<std::tuple<A...>, std::tuple<B...>> {
  using type = std::tuple<meeting_t<A, B>...>;
};

template <class A, class B, std::size_t N>
struct meeting<std::array<A, N>, std::array<B, N>> {
  using type = std::array<meeting_t<A, B>, N>;
};

template <class T, class X>
term term_as(const X& value) {
  if constexpr (std::is_same_v<value_of_t<X>, T>) {
    return term_of(value);
  } else {
    return convert(type_of<T>(), term_of(value));
  }
}

template <class T>
constexpr void check_arithmetic() {
  static_assert(number<sum_t<T>> || is_vec<T> || complex_number<T>,
                "arithmetic needs numbers or vectors: pick a member with p[&type::member] or vl::get<I>(p)");
}

/// An operator of C as part of a type, so that a formula holds only its constants.
struct spelling {
  consteval spelling(const char* symbol) : text{symbol[0], symbol[1], 0} {}
  std::array<char, 3> text;
};

template <spelling Symbol>
struct arithmetic {
  template <class A>
  auto operator()(const expr<A>& only) const {
    check_arithmetic<A>();
    return typed<promoted_t<A>>(operate(type_of<promoted_t<A>>(), Symbol.text.data(), term_as<promoted_t<A>>(only)));
  }

  template <class A, class B>
  auto operator()(const expr<A>& left, const expr<B>& right) const {
    using both = promoted_t<meeting_t<A, B>>;
    check_arithmetic<both>();
    return inside::make<expr<both>>(
        operate(type_of<both>(), Symbol.text.data(), term_as<both>(left), term_as<both>(right)));
  }
};

template <spelling Symbol>
struct bitwise {
  template <class... T>
  auto operator()(const expr<T>&... operands) const {
    static_assert(((std::is_integral_v<lane_t<T>> || std::is_enum_v<T>) && ...),
                  "this operator needs integers: use vl::fmod or vl::cast<int>");
    return arithmetic<Symbol>{}(operands...);
  }
};

template <spelling Symbol>
struct shift {
  template <class A, class B>
  auto operator()(const expr<A>& value, const expr<B>& distance) const {
    return bitwise<Symbol>{}(value, expr<promoted_t<A>>(distance));
  }
};

template <spelling Symbol>
struct comparison {
  template <class A, class B>
  expr<bool> operator()(const expr<A>& left, const expr<B>& right) const {
    using both = meeting_t<A, B>;
    return typed<bool>(compare(Symbol.text.data(), term_as<both>(left), term_as<both>(right)));
  }
};

struct logical {
  bool decided_by;

  template <class A, class B>
  expr<bool> operator()(const expr<A>& left, const expr<B>& right) const {
    const term decided = literal(bool_type(), decided_by ? 1 : 0);
    const term rest = term_as<bool>(right);
    return typed<bool>(choose_between(term_of(left), decided_by ? decided : rest, decided_by ? rest : decided));
  }
};

/// Unlike a user's 1, it is no argument of the kernel.
inline expr<int> one() { return typed<int>(literal(type_of<int>(), 1)); }

template <class A, class B>
concept operand_pair = liftable<A> && liftable<B> && (symbolic<A> || symbolic<B>);

}  // namespace detail

#define VOLLEY_DETAIL_BINARY(symbol, ...)               \
  template <class A, class B>                           \
    requires detail::operand_pair<A, B>                 \
  auto operator symbol(const A& left, const B& right) { \
    return detail::lift(__VA_ARGS__, left, right);      \
  }

#define VOLLEY_DETAIL_COMPOUND(symbol, kind)                                                                \
  VOLLEY_DETAIL_BINARY(symbol, detail::kind<#symbol>{})                                                     \
  template <class T, detail::operand X>                                                                     \
  expr<T>& operator symbol##=(expr<T>& left, const X & right) {                                             \
    return left = expr<T>(left symbol right);                                                               \
  }                                                                                                         \
  template <class T, detail::operand X>                                                                     \
  expr<T> operator symbol##=(expr<T>&& left, const X & right) {                                             \
    const expr<T> changed = left symbol right;                                                              \
    return std::move(left) = changed;                                                                       \
  }                                                                                                         \
  template <class Host, detail::symbolic X>                                                                 \
    requires detail::number<detail::sum_t<Host>>                                                            \
  auto operator symbol##=(Host& /*left*/, const X& /*right*/) {                                             \
    static_assert(detail::never<X>,                                                                         \
                  "a host variable cannot take a traced value: declare it as vl::expr<float> or the like"); \
  }

VOLLEY_DETAIL_COMPOUND(+, arithmetic)
VOLLEY_DETAIL_COMPOUND(-, arithmetic)
VOLLEY_DETAIL_COMPOUND(*, arithmetic)
VOLLEY_DETAIL_COMPOUND(/, arithmetic)
VOLLEY_DETAIL_COMPOUND(%, bitwise)
VOLLEY_DETAIL_COMPOUND(&, bitwise)
VOLLEY_DETAIL_COMPOUND(|, bitwise)
VOLLEY_DETAIL_COMPOUND(^, bitwise)
VOLLEY_DETAIL_COMPOUND(<<, shift)
VOLLEY_DETAIL_COMPOUND(>>, shift)
VOLLEY_DETAIL_BINARY(==, detail::comparison<"==">{})
VOLLEY_DETAIL_BINARY(!=, detail::comparison<"!=">{})
VOLLEY_DETAIL_BINARY(<, detail::comparison<"<">{})
VOLLEY_DETAIL_BINARY(>, detail::comparison<">">{})
VOLLEY_DETAIL_BINARY(<=, detail::comparison<"<=">{})
VOLLEY_DETAIL_BINARY(>=, detail::comparison<">=">{})
VOLLEY_DETAIL_BINARY(&&, detail::logical{false})
VOLLEY_DETAIL_BINARY(||, detail::logical{true})

#undef VOLLEY_DETAIL_COMPOUND
#undef VOLLEY_DETAIL_BINARY

template <detail::symbolic X>
auto operator+(const X& only) {
  return detail::lift(detail::arithmetic<"+">{}, only);
}

template <detail::symbolic X>
auto operator-(const X& only) {
  return detail::lift(detail::arithmetic<"-">{}, only);
}

template <detail::symbolic X>
auto operator~(const X& only) {
  return detail::lift(detail::bitwise<"~">{}, only);
}

template <detail::symbolic X>
auto operator!(const X& only) {
  return detail::lift(
      [](const auto& value) {
        return detail::typed<bool>(detail::operate(detail::bool_type(), "!", detail::term_as<bool>(value)));
      },
      only);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are operators.
#define VOLLEY_DETAIL_STEP(symbol, compound)          \
  template <class T>                                  \
  expr<T>& operator symbol(expr<T>& value) {          \
    return value compound detail::one();              \
  }                                                   \
  template <class T>                                  \
  expr<T> operator symbol(expr<T>&& element) {        \
    return std::move(element) compound detail::one(); \
  }                                                   \
  template <class T>                                  \
  expr<T> operator symbol(expr<T>& value, int) {      \
    expr<T> old = value;                              \
    symbol value;                                     \
    return old;                                       \
  }                                                   \
  template <class T>                                  \
  expr<T> operator symbol(expr<T>&& element, int) {   \
    expr<T> old = element;                            \
    symbol std::move(element);                        \
    return old;                                       \
  }
// NOLINTEND(bugprone-macro-parentheses)

VOLLEY_DETAIL_STEP(++, +=)
VOLLEY_DETAIL_STEP(--, -=)

#undef VOLLEY_DETAIL_STEP

}  // namespace volley
