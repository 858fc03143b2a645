#pragma once

#include <array>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>

#include <volley/detail/typed/trace.hpp>

namespace volley {

template <class Signature>
class function;

namespace detail {

/// What a call of a function that returns nothing gives.
struct effect {};

template <class Result, class... Arguments>
signature signature_of(std::type_identity<Result(Arguments...)> /*type*/) {
  if constexpr (std::is_void_v<Result>) {
    return {&void_type(), {&type_of<value_form_t<Arguments>>()...}};
  } else {
    return {&type_of<Result>(), {&type_of<value_form_t<Arguments>>()...}};
  }
}

template <class Result, class... Arguments>
signature source_signature_of(std::type_identity<Result(Arguments...)> declared) {
  static_assert(!std::is_same_v<Result, half> && (!std::is_same_v<value_form_t<Arguments>, half> && ...),
                "OpenCL C cannot compute with vl::half: declare it as float, to and from which it converts");
  return signature_of(declared);
}

/// Has `capture(x)` for whatever OpenCL C can capture.
template <class X>
struct capture_traits {
  static term capture(const X& value) {
    static_assert(
        operand<X>,
        "a closure captures values, futures, views and vl::function objects: wrap a lambda in vl::function<R(A)>");
    return kept_as_it_is(term_as<sum_t<value_of_t<X>>>(value));
  }
};

template <class Signature>
struct capture_traits<function<Signature>> {
  static term capture(const function<Signature>& callee) { return as_callable(*inside::state(callee)); }
};

template <class... X>
std::vector<term> captures_of(const X&... values) {
  return {capture_traits<X>::capture(values)...};
}

template <class Signature>
function<Signature> function_from_block(const char* name, const char* parameters, const char* body,
                                        const char* capture_names, std::vector<term> captures) {
  return inside::make<function<Signature>>(block_function(source_signature_of(std::type_identity<Signature>{}), name,
                                                          parameters, body, capture_names, std::move(captures)));
}

}  // namespace detail

/// A device function with fixed types: OpenCL C, or any traceable function. Closures can capture and call it.
template <class Result, class... Arguments>
class function<Result(Arguments...)> {
 public:
  template <class F>
    requires(!std::is_void_v<Result> && !std::is_same_v<F, detail::signature>)
  function(F traced)
      : function(detail::signature_of(std::type_identity<Result(Arguments...)>{}), std::move(traced),
                 std::index_sequence_for<Arguments...>{}) {}
  // Moving copies, so that no function is ever empty.
  function(const function&) = default;
  function& operator=(const function&) = default;
  ~function() = default;

  template <detail::liftable... Operands>
    requires(sizeof...(Operands) == sizeof...(Arguments))
  auto operator()(const Operands&... operands) const {
    const auto apply = [state = state_](const auto&... values) {
      const std::array<detail::term, sizeof...(Arguments)> terms{
          detail::term_as<detail::value_form_t<Arguments>>(values)...};
      if constexpr (std::is_void_v<Result>) {
        detail::after_call(state->trace(terms));
        return detail::effect{};
      } else {
        return detail::typed<Result>(detail::after_call(state->trace(terms)));
      }
    };
    return detail::lift(apply, operands...);
  }

 private:
  friend struct detail::inside;
  explicit function(detail::signature defined)
      : state_(std::make_shared<const detail::signature>(std::move(defined))) {}

  template <class F, std::size_t... I>
  function(detail::signature declared, F traced, std::index_sequence<I...> /*positions*/) {
    declared.trace = [traced = std::move(traced)]([[maybe_unused]] std::span<const detail::term> terms) {
      return detail::term_as<Result>(
          detail::invoke(traced, detail::typed<detail::value_form_t<Arguments>>(terms[I])...));
    };
    state_ = std::make_shared<const detail::signature>(std::move(declared));
  }

  std::shared_ptr<const detail::signature> state_;
};

/// The function `name` that the OpenCL C in `source` defines. Mistakes show as `errc::build_failure` when it is used.
template <class Signature>
  requires std::is_function_v<Signature>
function<Signature> make_function(const std::string& name, const std::string& source) {
  return detail::inside::make<function<Signature>>(
      detail::source_function(detail::source_signature_of(std::type_identity<Signature>{}), name, source));
}

}  // namespace volley

/// Declares `name`, a `vl::function` whose body is OpenCL C and sees the listed variables with the values that they
/// have now. A captured view is a pointer there. The result and the parameters are C++ types.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists.
#define VOLLEY_CLOSURE(result, name, parameters, captures, ...)                                                \
  const ::volley::function<result parameters> name = ::volley::detail::function_from_block<result parameters>( \
      #name, #parameters, #__VA_ARGS__, #captures, ::volley::detail::captures_of captures)

/// A closure that captures nothing.
#define VOLLEY_FUNCTION(result, name, parameters, ...) \
  const ::volley::function<result parameters> name =   \
      ::volley::detail::function_from_block<result parameters>(#name, #parameters, #__VA_ARGS__, "()", {})
// NOLINTEND(bugprone-macro-parentheses)
