#pragma once

#include <array>
#include <cstddef>

#include <volley/functional/operators.hpp>

// What a traced function has in place of statements and constructors.
namespace volley {

/// `condition ? a : b`. Only the side that is taken is evaluated.
inline constexpr detail::lifted if_else{
    []<class C, class A, class B>(const expr<C>& condition, const expr<A>& a, const expr<B>& b) {
      using both = detail::meeting_t<A, B>;
      return detail::typed<both>(
          detail::choose_between(detail::term_of(condition), detail::term_as<both>(a), detail::term_as<both>(b)));
    }};

namespace detail {

template <class T>
struct casting {
  template <class From>
  expr<T> operator()(const expr<From>& value) const {
    return expr<T>(value);
  }
};

template <class T>
struct reinterpreting {
  template <class From>
  expr<T> operator()(const expr<From>& value) const {
    static_assert(sizeof(From) == sizeof(T) && number<sum_t<lane_t<From>>> && number<sum_t<lane_t<T>>>,
                  "bit_cast needs numbers or vectors of one size");
    return typed<T>(reinterpret(type_of<T>(), term_of(value)));
  }
};

template <class T>
struct making {
  template <class... Members>
  expr<T> operator()(const expr<Members>&... members) const {
    const std::array<term, sizeof...(Members)> parts{term_of(members)...};
    return typed<T>(compose(type_of<T>(), parts));
  }
};

/// The ordering functions also work on plain numbers, so that the host can order as the device does.
template <class Traced, class Plain>
struct on_either_side {
  template <liftable A, liftable B>
  auto operator()(const A& left, const B& right) const {
    if constexpr (arithmetic_or_half<A> && arithmetic_or_half<B>) {
      return Plain{}(static_cast<meeting_t<A, B>>(left), static_cast<meeting_t<A, B>>(right));
    } else {
      return lift(
          []<class L, class R>(const expr<L>& a, const expr<R>& b) {
            return Traced{}(expr<meeting_t<L, R>>(a), expr<meeting_t<L, R>>(b));
          },
          left, right);
    }
  }
};

struct traced_less {
  template <class T>
  expr<bool> operator()(const expr<T>& left, const expr<T>& right) const {
    return typed<bool>(ordered(term_of(left), term_of(right)));
  }
};

struct plain_less {
  template <class T>
  constexpr bool operator()(T left, T right) const {
    return !(left >= right) && left == left;  // NOLINT(misc-redundant-expression): false for a NaN.
  }
};

template <class Less>
struct flipped {
  auto operator()(const auto& left, const auto& right) const { return Less{}(right, left); }
};

template <term (*Pick)(const term&, const term&)>
struct traced_extreme {
  template <class T>
  expr<T> operator()(const expr<T>& left, const expr<T>& right) const {
    return typed<T>(Pick(term_of(left), term_of(right)));
  }
};

template <class Before>
struct plain_extreme {
  template <class T>
  constexpr T operator()(T left, T right) const {
    return Before{}(right, left) ? right : left;
  }
};

}  // namespace detail

/// `static_cast<T>`; between aggregates, member by member.
template <element T>
inline constexpr detail::lifted<detail::casting<T>> cast{};

/// The same bits as another number or vector of the same size.
template <element T>
inline constexpr detail::lifted<detail::reinterpreting<T>> bit_cast{};

/// A struct, pair, tuple, array or vector from all of its members, in order.
template <element T>
inline constexpr detail::lifted<detail::making<T>> make{};

/// A vector with `value` in every lane. `vl::float4(2.0f)` is an aggregate's initialisation, and fills only the first.
template <class Vector, detail::liftable X>
  requires detail::is_vec<Vector>
constexpr auto splat(const X& value) {
  if constexpr (detail::symbolic<X>) {
    return cast<Vector>(value);
  } else {
    return detail::spread<detail::lane_t<Vector>, detail::lanes_of<Vector>>(value);
  }
}

/// A member of a pair, a tuple, an array or a zip's element, or a lane of a vector.
template <std::size_t I, class T>
auto& get(expr<T>& whole) {
  return whole.template get<I>();
}

template <std::size_t I, class T>
const auto& get(const expr<T>& whole) {
  return whole.template get<I>();
}

template <std::size_t I, class T>
auto get(const expr<T>&& whole) {
  return std::move(whole).template get<I>();
}

template <std::size_t I, class Body>
auto get(const formula<Body>& whole) {
  return detail::lift([](auto value) { return get<I>(std::move(value)); }, whole);
}

/// The default order: `<`, with NaNs last and -0 equal to +0. Aggregates compare member by member.
inline constexpr detail::on_either_side<detail::traced_less, detail::plain_less> less{};
/// The reverse of `less`.
inline constexpr detail::on_either_side<detail::flipped<detail::traced_less>, detail::flipped<detail::plain_less>>
    greater{};
/// The earlier and the later of two values under `less`; the first on a tie.
inline constexpr detail::on_either_side<detail::traced_extreme<detail::minimum>,
                                        detail::plain_extreme<detail::plain_less>>
    min{};
inline constexpr detail::on_either_side<detail::traced_extreme<detail::maximum>,
                                        detail::plain_extreme<detail::flipped<detail::plain_less>>>
    max{};

}  // namespace volley
