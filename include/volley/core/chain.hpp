#pragma once

#include <concepts>
#include <cstddef>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>

#include <volley/detail/core/chain.hpp>
#include <volley/detail/typed/algorithm.hpp>

namespace volley {

template <class Signature>
class chain;

namespace detail {

template <class T>
using form_t = typename pending<T>::form;

template <class T>
form_parts parts_in(const form_t<T>& form) {
  form_parts all;
  pending<T>::with(form, [&](const auto& each) { return all.emplace_back(each), each; });
  return all;
}

/// `like`, with the next of some other parts in place of its own.
template <class T>
form_t<T> with_parts(const form_t<T>& like, form_parts::const_iterator& next) {
  return pending<T>::with(like, [&]<class Part>(const Part& /*own*/) { return std::get<Part>(*next++); });
}

/// What a chain gives whose body returns an `X`.
template <class X>
struct chain_result : std::type_identity<value_of_t<X>> {};
template <>
struct chain_result<void> : std::type_identity<void> {};
template <class T>
struct chain_result<future<T>> : std::type_identity<T> {};

/// Whether a result can be the next run's arguments.
template <class Result, class... Parameters>
concept carried_as = sizeof...(Parameters) > 0 && (std::same_as<Result, std::tuple<Parameters...>> ||
                                                   std::same_as<std::tuple<Result>, std::tuple<Parameters...>>);

}  // namespace detail

/// Calls that have been recorded once, to be merged and run many times. Copies share it, also between threads.
template <class Result, element... Parameters>
class chain<Result(Parameters...)> {
  static constexpr bool repeats = sizeof...(Parameters) == 0 || detail::carried_as<Result, Parameters...>;
  using last_and_runs = std::pair<detail::tuple_part_t<Result>, std::size_t>;

 public:
  using result_type = Result;

  // Moving copies, so that no chain is ever empty.
  chain(const chain&) = default;
  chain& operator=(const chain&) = default;
  ~chain() = default;

  /// One run. An argument is a value, a future or an expression over futures. Waits: no.
  template <detail::operand... Arguments>
    requires(sizeof...(Arguments) == sizeof...(Parameters))
  future<Result> operator()(const Arguments&... arguments) const {
    return run<Result>("chain", result_, {parts_for(arguments...)});
  }

  /// `turns` runs, of which each gets the result of the one before. Waits: no.
  template <std::integral Turns, detail::operand... Arguments>
    requires(sizeof...(Arguments) == sizeof...(Parameters))
  future<Result> repeat(Turns turns, const Arguments&... arguments) const {
    static_assert(repeats, "to be repeated, a body must return the types of its parameters, several in a vl::when_all");
    return run<Result>("repeat", result_, {parts_for(arguments...), detail::count_of(turns).high()});
  }

  /// Runs while `condition` holds for the parameters, and at most `most` times. Gives the last result, or the arguments
  /// if there was no run, and the number of runs. Waits: it may, but keeps the device busy meanwhile.
  template <class Condition, std::integral Turns, detail::operand... Arguments>
    requires(sizeof...(Arguments) == sizeof...(Parameters))
  future<last_and_runs> repeat_while(const Condition& condition, Turns most, const Arguments&... arguments) const {
    static_assert(repeats && (std::is_void_v<Result> || element<Result>),
                  "to be repeated, a body must return the types of its parameters, several in a vl::when_all");
    const auto holds = [&](const auto&... given) {
      return detail::term_as<bool>(
          detail::invoke(condition, detail::typed<Parameters>(detail::term_of_form<Parameters>(given))...));
    };
    return run<last_and_runs>("repeat_while", {result_, {}},
                              {parts_for(arguments...), detail::count_of(most).high(), std::apply(holds, parameters_)});
  }

  /// Why the recording failed. A run then fails in the same way.
  [[nodiscard]] volley::error error() const { return detail::failure_of(*state_); }
  /// A line for each launch of a run, with the calls in it.
  [[nodiscard]] std::string describe() const { return detail::description_of(*state_); }

 private:
  friend struct detail::inside;
  using forms = std::tuple<detail::form_t<Parameters>...>;

  chain(detail::chain_ptr state, forms parameters, detail::form_t<Result> result)
      : state_(std::move(state)), parameters_(std::move(parameters)), result_(std::move(result)) {}

  template <class... Arguments>
  static detail::form_parts parts_for(const Arguments&... arguments) {
    return detail::parts_in<std::tuple<Parameters...>>(
        forms{detail::form_of<Parameters>(detail::term_as<Parameters>(arguments))...});
  }

  template <class T>
  future<T> run(const char* name, const detail::form_t<T>& like, const detail::chain_request& request) const {
    detail::call self(name, detail::queue_of(*state_));
    const detail::form_parts results = detail::run_chain(self, state_, request);
    auto next = results.begin();
    const detail::form_t<T> form = detail::with_parts<T>(like, next);
    return detail::make_future<T>(self.finish(), form);
  }

  detail::chain_ptr state_;
  forms parameters_;
  detail::form_t<Result> result_;
};

/// Calls `body` once, with a future for each parameter, and keeps its calls instead of running them. The chain runs on
/// `queue`, or else on that of its first call. Waits: for the kernels to be built.
template <element... Parameters, class Body, detail::queue_like... Queue>
  requires(sizeof...(Queue) <= 1)
auto record(Body&& body, const Queue&... queue)  // NOLINT(*-missing-std-forward)
    -> chain<typename detail::chain_result<
        std::remove_cvref_t<std::invoke_result_t<Body&, future<Parameters>...>>>::type(Parameters...)> {
  using returned = std::remove_cvref_t<std::invoke_result_t<Body&, future<Parameters>...>>;
  using result = typename detail::chain_result<returned>::type;
  using all = std::tuple<Parameters...>;
  detail::recorder calls(detail::nth<0>(detail::queue_traits<Queue>::open(queue)..., detail::queue_ptr()));
  const detail::form_t<all> like{detail::form_of<Parameters>(detail::parameter(detail::type_of<Parameters>()))...};
  const detail::form_parts cells = calls.parameters(detail::parts_in<all>(like));
  auto next = cells.begin();
  const detail::form_t<all> parameters = detail::with_parts<all>(like, next);

  const auto call_body = [&](const auto&... forms) {
    return body(detail::inside::make<future<Parameters>>(calls.operation(), forms)...);
  };
  detail::form_t<result> form;
  if constexpr (std::is_void_v<returned>) {
    std::apply(call_body, parameters);
  } else if constexpr (detail::is_future<returned>) {
    form = detail::operand_form(std::apply(call_body, parameters));
  } else {
    form = detail::form_of<result>(detail::term_of(std::apply(call_body, parameters)));
  }
  detail::chain_ptr state = calls.finish(detail::parts_in<result>(form), detail::carried_as<result, Parameters...>);
  return detail::inside::make<chain<result(Parameters...)>>(std::move(state), parameters, form);
}

}  // namespace volley
