#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <volley/core/future.hpp>
#include <volley/detail/typed/trace.hpp>

// The one argument parser. An algorithm lists its forms; each names the roles of its leading arguments and has a body,
// which gets the call, a slice for each of those roles, and the remaining arguments as they came.
namespace volley::detail {

enum class role : std::uint8_t {
  in,     ///< A range, or `first, last`.
  inout,  ///< The same, and writable.
  from,   ///< A range, or an iterator that stands for all that follows it.
  to,     ///< The same, and writable.
  value,  ///< Anything, handed on as it is.
};

enum class category : std::uint8_t { range, position, other };

template <class X>
inline constexpr category category_of = range_like<X>      ? category::range
                                        : position_like<X> ? category::position
                                                           : category::other;

/// Where the arguments of each role start, and after them where the rest do.
template <std::size_t Roles>
struct match {
  bool found = true;
  std::array<std::size_t, Roles + 1> start{};
};

template <role... Roles, std::size_t N>
constexpr match<sizeof...(Roles)> match_roles(const std::array<category, N>& given) {
  match<sizeof...(Roles)> result;
  std::size_t at = 0;
  std::size_t matched = 0;
  const auto is = [&](std::size_t index, category wanted) { return index < N && given[index] == wanted; };
  for (const role wanted : {Roles...}) {
    const bool is_pair = (wanted == role::in || wanted == role::inout) && !is(at, category::range);
    const bool fits = is_pair ? is(at, category::position) && is(at + 1, category::position)
                              : at < N && (wanted == role::value || given[at] != category::other);
    result.found = result.found && fits;
    at += is_pair ? 2 : 1;
    result.start[++matched] = at;
  }
  return result;
}

template <role Role, std::size_t At, class... Arguments>
decltype(auto) open_argument(const char* name, Arguments&... arguments) {
  auto& first = nth<At>(arguments...);
  if constexpr (Role == role::value) {
    return (first);
  } else {
    auto opened = [&] {
      if constexpr (range_like<decltype(first)>) {
        return open_range(name, first);
      } else if constexpr (Role == role::in || Role == role::inout) {
        return open_between(name, first, nth<At + 1>(arguments...));
      } else {
        return open_from(name, first);
      }
    }();
    static_assert(Role == role::in || Role == role::from || !std::is_const_v<typename decltype(opened)::element_type>,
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
    if constexpr (is_slice<X>) self.depend_on(argument.dependency());
  };
  (admit(arguments), ...);
  constexpr bool accepted = std::is_invocable_v<const Body&, call&, const Arguments&...>;
  static_assert(accepted, "wrong number of arguments: pass those of the std algorithm, and then optionally the queue");
  if constexpr (!accepted) {
    return future<void>();
  } else if constexpr (std::is_void_v<std::invoke_result_t<const Body&, call&, const Arguments&...>>) {
    body(self, arguments...);
    return inside::make<future<void>>(self.finish(), std::monostate());
  } else {
    auto value = conclude(self, body(self, arguments...));
    return inside::make<future<value_t<decltype(value)>>>(self.finish(), std::move(value.form));
  }
}

template <class Body, role... Roles>
struct algorithm_form {
  Body body;

  template <class... Arguments>
  static constexpr auto matched =
      match_roles<Roles...>(std::array<category, sizeof...(Arguments)>{category_of<Arguments>...});

  template <class... Arguments>
  auto operator()(const char* name, queue_ptr queue, Arguments&... arguments) const {
    constexpr auto start = matched<Arguments&...>.start;
    return [&]<std::size_t... I, std::size_t... J>(std::index_sequence<I...>, std::index_sequence<J...>) {
      return perform(name, std::move(queue), body, open_argument<Roles, start[I]>(name, arguments...)...,
                     nth<start.back() + J>(arguments...)...);
    }(std::make_index_sequence<sizeof...(Roles)>{}, std::make_index_sequence<sizeof...(Arguments) - start.back()>{});
  }
};

template <role... Roles, class Body>
constexpr algorithm_form<Body, Roles...> form(Body body) {
  return {body};
}

/// The function object that users call. The first form whose roles match is taken.
template <class... Forms>
class algorithm : Forms... {
 public:
  constexpr explicit algorithm(const char* name, Forms... forms) : Forms(forms)..., name_(name) {}

  /// The same algorithm under another name.
  [[nodiscard]] constexpr algorithm named(const char* name) const {
    return algorithm(name, static_cast<const Forms&>(*this)...);
  }

  template <class... Arguments>
  auto operator()(Arguments&&... arguments) const {  // NOLINT(*-missing-std-forward): ranges are only looked at.
    return with_queue(
        [this](queue_ptr queue, auto&... rest) { return this->template dispatch<Forms...>(std::move(queue), rest...); },
        arguments...);
  }

 private:
  template <class Form, class... Others>
  auto dispatch(queue_ptr queue, auto&... arguments) const {
    if constexpr (Form::template matched<decltype(arguments)...>.found) {
      return Form::operator()(name_, std::move(queue), arguments...);
    } else if constexpr (sizeof...(Others) > 0) {
      return dispatch<Others...>(std::move(queue), arguments...);
    } else {
      static_assert(never<Form>,
                    "expected (first, last) or a range, in device memory or contiguous host memory, of numbers or "
                    "BOOST_DESCRIBE_STRUCT types");
      return future<void>();
    }
  }

  const char* name_;
};

/// A value argument: a host value, a future, or an expression of those.
template <class X>
term value_term(const X& value) {
  static_assert(
      !position_like<X> && !is_formula<X>,
      "expected a value or a future of one; a result comes from the returned future, not through an iterator");
  if constexpr (position_like<X> || is_formula<X>) {
    return nullptr;
  } else {
    return term_of(value);
  }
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
