#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include <volley/functional/expr.hpp>

namespace volley {

template <class Body>
class formula;

namespace detail {

template <class X>
inline constexpr bool is_formula = false;
template <class Body>
inline constexpr bool is_formula<formula<Body>> = true;

/// The highest placeholder in a formula.
template <class X>
inline constexpr std::size_t arity_of = 0;
template <class Body>
  requires requires { Body::arity; }
inline constexpr std::size_t arity_of<formula<Body>> = Body::arity;

template <std::size_t Arity, class Body>
struct with_arity : Body {
  static constexpr std::size_t arity = Arity;
};

template <class X>
concept liftable = is_formula<X> || operand<X>;

/// Not a plain host value, so that an operator on it is Volley's.
template <class X>
concept symbolic = is_formula<X> || operand_traits<X>::symbolic;

template <std::size_t I, class First, class... Rest>
constexpr decltype(auto) nth(First&& first, [[maybe_unused]] Rest&&... rest) {
  if constexpr (I == 0) {
    return std::forward<First>(first);
  } else {
    return nth<I - 1>(std::forward<Rest>(rest)...);
  }
}

template <class X, class... Arguments>
decltype(auto) substitute(const X& part, [[maybe_unused]] const Arguments&... arguments) {
  if constexpr (is_formula<X>) {
    return part(arguments...);
  } else {
    return (part);
  }
}

/// Applies an operation on `expr`s now or, if a placeholder is among the operands, once that has a value.
template <class Operation, class... Operands>
auto lift(const Operation& operation, const Operands&... operands) {
  if constexpr ((is_formula<Operands> || ...)) {
    auto body = [=](const auto&... arguments) { return operation(to_expr(substitute(operands, arguments...))...); };
    using counted = with_arity<std::max({arity_of<Operands>...}), decltype(body)>;
    return formula<counted>(counted{std::move(body)});
  } else {
    return operation(to_expr(operands)...);
  }
}

/// A function object over `expr`s that also takes placeholders, futures and host values.
template <class Operation>
struct lifted {
  Operation operation;

  template <liftable... Operands>
  auto operator()(const Operands&... operands) const {
    return lift(operation, operands...);
  }
};

template <class Operation>
lifted(Operation) -> lifted<Operation>;

template <std::size_t I>
struct pick {
  static constexpr std::size_t arity = I + 1;

  template <class... Arguments>
  auto operator()(const Arguments&... arguments) const {
    static_assert(I < sizeof...(Arguments),
                  "the function gets fewer arguments than its placeholders need: use _1 for the first");
    return nth<I>(arguments...);
  }
};

}  // namespace detail

/// An expression with placeholders in it, which makes it a function.
template <class Body>
class formula : public detail::without_dots {
 public:
  constexpr explicit formula(Body body) : body_(std::move(body)) {}

  template <class... Arguments>
  auto operator()(const Arguments&... arguments) const {
    return body_(arguments...);
  }

  template <class Member, class Owner>
  auto operator[](Member Owner::* member) const {
    return detail::lift([member](auto whole) { return std::move(whole)[member]; }, *this);
  }

  template <detail::liftable Index>
  auto operator[](const Index& index) const {
    return detail::lift([](auto whole, const auto& at) { return std::move(whole)[at]; }, *this, index);
  }

 private:
  Body body_;
};

inline constexpr formula<detail::pick<0>> _1(detail::pick<0>{});
inline constexpr formula<detail::pick<1>> _2(detail::pick<1>{});
inline constexpr formula<detail::pick<2>> _3(detail::pick<2>{});

}  // namespace volley
