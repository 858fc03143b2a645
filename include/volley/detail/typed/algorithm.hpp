#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <volley/core/future.hpp>
#include <volley/detail/typed/arrays.hpp>
#include <volley/detail/typed/roles.hpp>
#include <volley/range/filtered.hpp>

// The one argument parser. An algorithm names the roles of its arguments and has a body, which gets the call, a slice
// for each range, and the other arguments as they came.
namespace volley::detail {

template <class X>
inline constexpr category category_of = range_like<X>      ? category::range
                                        : position_like<X> ? category::position
                                                           : category::other;

template <class X>
concept is_inserter = requires { typename X::container_type; } && requires(X at) { *++at; };

/// A generic function object is empty or a formula. A struct that is meant as a value is neither.
template <class X>
concept is_function_object = std::is_empty_v<X> || is_formula<X> || requires { &X::operator(); };

template <role Role, class X>
X& checked(X& argument) {
  static_assert(Role != role::value || operand<std::remove_cv_t<X>> || position_like<X> ||
                    !is_function_object<std::remove_cv_t<X>>,
                "expected a value here, not a function: pass the initial value first, as in vl::reduce(v, 0, vl::max)");
  return argument;
}

template <role Role, bool IsPair, class First, class Last>
decltype(auto) open_argument(const char* name, First& first, [[maybe_unused]] Last& last) {
  if constexpr (Role > role::to) {
    return (checked<Role>(first));
  } else {
    auto opened = [&] {
      if constexpr (IsPair && range_like<First&>) {
        return open_between(name, std::begin(first), last);
      } else if constexpr (IsPair) {
        return open_between(name, first, last);
      } else if constexpr (Role == role::pass && is_filtered<std::remove_cv_t<First>>) {
        return open_filtered(first);
      } else if constexpr (range_like<First&>) {
        return open_range(name, first);
      } else {
        return open_from(name, first);
      }
    }();
    static_assert(
        (Role != role::inout && Role != role::to) || !std::is_const_v<typename decltype(opened)::element_type>,
        "the algorithm writes to a range that is const or can only be read: pass a writable one");
    return opened;
  }
}

/// For each kind of queue: `open(queue)`, its state.
template <class Queue>
struct queue_traits {};

template <>
struct queue_traits<command_queue> {
  static const queue_ptr& open(const command_queue& queue) { return inside::state(queue); }
};

template <class X>
concept queue_like = requires(const X& queue) { queue_traits<std::remove_cvref_t<X>>::open(queue); };

/// `body(queue, others...)`, where the queue is the last argument, or null if that is none.
template <class Body, class... Arguments>
auto with_queue(const Body& body, Arguments&... arguments) {
  constexpr std::size_t last = sizeof...(Arguments) - 1;
  if constexpr (sizeof...(Arguments) == 0) {
    return body(nullptr);
  } else if constexpr (queue_like<decltype(nth<last>(arguments...))>) {
    using tail = std::remove_cvref_t<decltype(nth<last>(arguments...))>;
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return body(queue_traits<tail>::open(nth<last>(arguments...)), nth<I>(arguments...)...);
    }(std::make_index_sequence<last>{});
  } else {
    return body(nullptr, arguments...);
  }
}

/// Offers an argument's queue, if no earlier one had any.
template <class X>
void offer_queue(queue_ptr& queue, [[maybe_unused]] const X& argument) {
  if constexpr (is_slice<X>) {
    if (!queue) queue = argument.from()->origin().queue;
    if constexpr (requires { position_traits<decltype(X::zero)>::usual_queue(); }) {
      if (!queue) queue = position_traits<decltype(X::zero)>::usual_queue();
    }
  } else if constexpr (std::is_base_of_v<sieve, X>) {
    if (!queue) queue = argument.flagged.from()->origin().queue;
  } else if constexpr (is_future<X>) {
    if (!queue) queue = queue_of(*inside::state(argument).work);
  }
}

/// Runs a body as one call, and gives its future.
template <class Body, class... Arguments>
auto perform(const char* name, queue_ptr queue, const Body& body, const Arguments&... arguments) {
  (offer_queue(queue, arguments), ...);
  call self(name, std::move(queue));
  [[maybe_unused]] const auto admit = [&]<class X>([[maybe_unused]] const X& argument) {
    if constexpr (is_slice<X>) {
      if (argument.has_dependency()) self.depend_on(argument.dependency());
    }
  };
  (admit(arguments), ...);
  if constexpr (std::is_void_v<std::invoke_result_t<const Body&, call&, const Arguments&...>>) {
    body(self, arguments...);
    return inside::make<future<void>>(self.finish(), std::monostate());
  } else {
    auto value = conclude(self, body(self, arguments...));
    return make_future<value_t<decltype(value)>>(self.finish(), value.form);
  }
}

template <role_list Roles, class Body>
struct form {
  template <class... Arguments>
  static constexpr match matched =
      match_roles(Roles, std::array<category, sizeof...(Arguments)>{category_of<Arguments>...});

  template <class... Arguments>
  static constexpr suitability suits = suitability_of<Arguments...>(Roles, matched<Arguments&...>);

  template <class... Arguments>
  auto operator()(const char* name, const queue_ptr& queue, Arguments&... arguments) const {
    constexpr const match& at = matched<Arguments&...>;
    constexpr std::size_t others = sizeof...(Arguments) - at.rest;
    constexpr bool is_counted = Roles.required <= Roles.leading() + others && Roles.leading() + others <= Roles.size;
    static_assert(is_counted,
                  "wrong number of arguments: pass those of the std algorithm, and then optionally the queue");
    if constexpr (is_counted) {
      return open(name, queue, std::make_index_sequence<Roles.leading()>{}, std::make_index_sequence<others>{},
                  arguments...);
    } else {
      return future<void>();
    }
  }

  template <std::size_t... I, std::size_t... J, class... Arguments>
  auto open(const char* name, const queue_ptr& queue, std::index_sequence<I...> /*leading*/,
            std::index_sequence<J...> /*others*/, Arguments&... arguments) const {
    constexpr const match& at = matched<Arguments&...>;
    return perform(name, queue, body, open_argument < Roles[I],
                   at.first[I] != at.last[I] > (name, nth<at.first[I]>(arguments...), nth<at.last[I]>(arguments...))...,
                   checked<Roles[Roles.leading() + J]>(nth<at.rest + J>(arguments...))...);
  }

  Body body;
};

/// The function object that users call. The first form whose ranges match is taken.
template <class... Forms>
class algorithm_object : Forms... {
 public:
  constexpr explicit algorithm_object(const char* name, Forms... forms) : Forms(forms)..., name_(name) {}

  /// The same algorithm under another name.
  [[nodiscard]] constexpr algorithm_object named(const char* name) const {
    return algorithm_object(name, static_cast<const Forms&>(*this)...);
  }

  /// The same algorithm with a further form.
  template <role_list Roles, class Body>
  [[nodiscard]] constexpr algorithm_object<Forms..., form<Roles, Body>> also(Body added) const {
    return algorithm_object<Forms..., form<Roles, Body>>(name_, static_cast<const Forms&>(*this)..., {added});
  }

  template <class... Arguments>
  auto operator()(Arguments&&... arguments) const {  // NOLINT(*-missing-std-forward): ranges are only looked at.
    return with_queue(
        [this]<class... Rest>(const queue_ptr& queue, Rest&... rest) {
          if constexpr ((std::is_array_v<Rest> || ...)) {
            return array_reader<algorithm_object, Rest...>::call(*this, queue, rest...);
          } else {
            return this->template dispatch<Forms...>(queue, rest...);
          }
        },
        arguments...);
  }

 private:
  template <class, class...>
  friend class array_reader;

  /// The number of the form that suits the arguments best, and how.
  template <class... Arguments>
  static constexpr std::pair<std::size_t, suitability> best_form() {
    constexpr std::array all{Forms::template suits<Arguments...>...};
    const auto best = std::ranges::min_element(
        all, {}, [](const suitability& each) { return each.fits ? (each.has_lone_array ? 1 : 0) : 2; });
    return {static_cast<std::size_t>(best - all.begin()), *best};
  }

  template <class... Arguments>
  auto dispatch_best(const queue_ptr& queue, Arguments&&... arguments) const {  // NOLINT(*-missing-std-forward)
    constexpr auto best = best_form<std::remove_reference_t<Arguments>...>();
    if constexpr (best.second.fits) {
      return dispatch<argument_t<best.first, Forms...>>(queue, arguments...);
    } else {
      return dispatch<Forms...>(queue, arguments...);
    }
  }

  template <class Form, class... Others>
  auto dispatch(const queue_ptr& queue, auto&... arguments) const {
    if constexpr (Form::template matched<decltype(arguments)...>.found) {
      return Form::operator()(name_, queue, arguments...);
    } else if constexpr (sizeof...(Others) > 0) {
      return dispatch<Others...>(queue, arguments...);
    } else if constexpr ((is_inserter<std::remove_cvref_t<decltype(arguments)>> || ...)) {
      static_assert(never<Form>,
                    "an output cannot grow: give the container its size first, and erase from the returned end on");
      return future<void>();
    } else {
      static_assert(never<Form>,
                    "expected (first, last) or a range, in device memory or contiguous host memory, of numbers or "
                    "BOOST_DESCRIBE_STRUCT types");
      return future<void>();
    }
  }

  const char* name_;
};

/// Declares an algorithm. `name` has static storage.
template <role_list Roles, class Body>
constexpr algorithm_object<form<Roles, Body>> algorithm(const char* name, Body body) {
  return algorithm_object<form<Roles, Body>>(name, {body});
}

/// A count argument. A negative one is zero.
template <class X>
count count_of(const X& value) {
  if constexpr (std::is_integral_v<X>) {
    return value > 0 ? static_cast<std::size_t>(value) : 0;
  } else if constexpr (std::is_same_v<X, future<std::size_t>>) {
    return operand_form(value);
  } else {
    static_assert(std::is_integral_v<value_of_t<X>>, "a count must be an integer or a future of one");
    return {term_as<std::size_t>(max(to_expr(value), value_of_t<X>{0})), 0, std::numeric_limits<std::size_t>::max()};
  }
}

}  // namespace volley::detail
