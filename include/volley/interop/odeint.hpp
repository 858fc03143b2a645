#pragma once

// A state for Boost.Odeint's steppers. Odeint's own operations are traced, so they mean what they do on the host.

#include <concepts>
#include <cstddef>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <boost/mp11/algorithm.hpp>
#include <boost/numeric/odeint/algebra/algebra_dispatcher.hpp>
#include <boost/numeric/odeint/algebra/default_operations.hpp>
#include <boost/numeric/odeint/util/copy.hpp>
#include <boost/numeric/odeint/util/is_resizeable.hpp>
#include <boost/numeric/odeint/util/resize.hpp>
#include <boost/numeric/odeint/util/same_size.hpp>
#include <volley/volley.hpp>

namespace volley {

/// A vector that can be copied, as Odeint's states must be. The elements are floating-point or complex numbers, or
/// `float4` and its kin, or `std::array`s of those.
template <class T>
class ode_state : public vector<T> {
 public:
  using vector<T>::vector;
  ode_state() = default;
  explicit ode_state(const vector<T>& elements) : vector<T>(elements.clone()) {}
  /// Takes over the storage.
  explicit ode_state(vector<T>&& elements) noexcept : vector<T>(std::move(elements)) {}

  ode_state(const ode_state& other) : vector<T>(other.clone()) {}
  /// Keeps its storage if the sizes are equal. Waits: no, unless the contexts differ.
  ode_state& operator=(const ode_state& other) {
    if (this == &other) return *this;
    if (this->size() == other.size() && !this->empty()) {
      volley::copy(other, *this);
    } else {
      vector<T>::operator=(other.clone());
    }
    return *this;
  }
  ode_state(ode_state&&) noexcept = default;
  ode_state& operator=(ode_state&&) noexcept = default;
  ~ode_state() = default;
};

namespace detail {

template <class T>
inline constexpr bool is_own_vector<ode_state<T>> = true;

template <class T>
struct capture_traits<ode_state<T>> : capture_traits<vector<T>> {};

template <class X>
concept is_ode_state = std::same_as<std::remove_const_t<X>, ode_state<typename X::value_type>>;

/// Marks the elements with the failure of a call that has one.
inline void mark_failed(call& self, const sequence& elements) {
  map(self, repeated(zero_of(elements.element()), elements.size()), elements);
}

/// `body(call)`, if the states have one size. Odeint drops all futures, and a temporary that could not be made has no
/// elements to carry its failure on, so otherwise every one of the states is marked.
template <class Body, class First, class... Others>
void perform_on_states(const Body& body, const First& first, const Others&... others) {
  const auto checked_body = [&](call& self, const auto&... all) {
    if (((others.size() == first.size()) && ...)) return body(self);
    std::string sizes = std::to_string(first.size());
    (sizes.append(", ").append(std::to_string(others.size())), ...);
    self.fail({errc::invalid_argument,
               "the states of a step have " + sizes + " elements: size each output, and call adjust_size on a change"});
    (mark_failed(self, all), ...);
  };
  perform("odeint", nullptr, checked_body, open_range("odeint", first), open_range("odeint", others)...);
}

template <class T>
concept is_array_element = indexable<T> && !is_vec<T>;

/// Calls `operation` on an element of each state. Arrays have no arithmetic, so it gets their members in turn.
template <class Operation, class T, class... Others>
void on_numbers(const Operation& operation, expr<T>& first, Others&... others) {
  if constexpr (is_array_element<T>) {
    using positions = boost::mp11::mp_iota_c<std::tuple_size_v<expr<T>>>;
    boost::mp11::mp_for_each<positions>(
        [&]<class I>(I) { on_numbers(operation, first.template get<I::value>(), others.template get<I::value>()...); });
  } else {
    operation(first, others...);
  }
}

/// A copy that is made of its numbers. If they are all overwritten, the element is thus never loaded.
template <class T>
expr<T> spelt_out(const expr<T>& whole) {
  if constexpr (is_array_element<T>) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return make<T>(spelt_out(whole.template get<I>())...);
    }(std::make_index_sequence<std::tuple_size_v<expr<T>>>{});
  } else {
    return whole;
  }
}

/// Odeint's other operations change only their first state.
template <class Operation>
inline constexpr bool changes_two_states = false;
template <class A, class B>
inline constexpr bool changes_two_states<boost::numeric::odeint::default_operations::scale_sum_swap2<A, B>> = true;

template <class Operation, class First, class... Others>
void map_states(call& self, const Operation& operation, First& first, Others&... others) {
  const auto changed = [operation](const auto& all) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      auto one = spelt_out(volley::get<0>(all));
      if constexpr (changes_two_states<Operation>) {
        auto two = spelt_out(volley::get<1>(all));
        on_numbers(operation, one, two, volley::get<2>(all));
        return std::pair(one, two);
      } else {
        on_numbers(operation, one, volley::get<I + 1>(all)...);
        return one;
      }
    }(std::index_sequence_for<Others...>{});
  };
  sequence out = elements_of(first);
  if constexpr (changes_two_states<Operation>) out = paired(out, elements_of(nth<0>(others...)));
  map(self, open_range("odeint", views::zip(first, others...)).applied(changed), out);
}

template <class T>
auto largest_magnitude(const expr<T>& value) {
  if constexpr (indexable<T>) {
    auto largest = largest_magnitude(value[0]);
    for (std::size_t i = 1; i < std::tuple_size_v<expr<T>>; ++i)
      largest = volley::fmax(largest, largest_magnitude(value[i]));
    return largest;
  } else {
    return volley::abs(value);
  }
}

/// Each stepper has one.
class ode_algebra {
 public:
  // Dense output interpolates with a const algebra.
#define VOLLEY_DETAIL_FOR_EACH(states)                               \
  template <class First, class... Rest>                              \
  void for_each##states(First& first, Rest&&... rest) const {        \
    apply(std::make_index_sequence<(states) - 1>{}, first, rest...); \
  }                                                                  \
  template <class First, class... Rest>                              \
  void for_each##states(First& first, Rest&&... rest) {              \
    std::as_const(*this).for_each##states(first, rest...);           \
    note_written(inside::state(first).array());                      \
  }
  VOLLEY_DETAIL_FOR_EACH(1)
  VOLLEY_DETAIL_FOR_EACH(2)
  VOLLEY_DETAIL_FOR_EACH(3)
  VOLLEY_DETAIL_FOR_EACH(4)
  VOLLEY_DETAIL_FOR_EACH(5)
  VOLLEY_DETAIL_FOR_EACH(6)
  VOLLEY_DETAIL_FOR_EACH(7)
  VOLLEY_DETAIL_FOR_EACH(8)
  VOLLEY_DETAIL_FOR_EACH(9)
  VOLLEY_DETAIL_FOR_EACH(10)
  VOLLEY_DETAIL_FOR_EACH(11)
  VOLLEY_DETAIL_FOR_EACH(12)
  VOLLEY_DETAIL_FOR_EACH(13)
  VOLLEY_DETAIL_FOR_EACH(14)
  VOLLEY_DETAIL_FOR_EACH(15)
#undef VOLLEY_DETAIL_FOR_EACH

  /// The size of a step's error. Like Odeint's own it passes over NaNs. If it fails, so does the step's result, and it
  /// is 0: the steps then grow, and the integration soon ends with that failure. Waits: yes.
  template <class T>
  auto norm_inf(const ode_state<T>& errors) const {
    const auto magnitude = [](const auto& each) { return largest_magnitude(each); };
    using real = traced_result_t<decltype(magnitude), T>;
    const result<real> largest = transform_reduce(errors, real{0}, volley::fmax, magnitude).get();
    if (const auto stepped = largest ? nullptr : previous_.lock()) {
      perform("odeint", stepped->origin().queue, [&](call& self) {
        self.fail(largest.error());
        mark_failed(self, sequence(stepped));
      });
    }
    return largest.value_or(real{0});
  }

 private:
  /// The last of `rest` is the operation, and the others are states.
  template <std::size_t... I, class First, class... Rest>
  static void apply(std::index_sequence<I...> /*others*/, First& first, Rest&... rest) {
    static_assert(is_ode_state<First> && (is_ode_state<argument_t<I, Rest...>> && ...),
                  "a stepper of vl::ode_state takes no other kind of state: copy it to one");
    static_assert(!std::is_const_v<First>, "a step cannot change a const state: pass one that is not const");
    const auto body = [&](call& self) { map_states(self, nth<sizeof...(I)>(rest...), first, nth<I>(rest...)...); };
    perform_on_states(body, first, nth<I>(rest...)...);
  }

  void note_written(const std::shared_ptr<const backing>& written) {
    if (written != latest_.lock()) previous_ = std::exchange(latest_, written);
  }

  // The last two states that it wrote. Every controller writes a step's result and then its error.
  std::weak_ptr<const backing> previous_;
  std::weak_ptr<const backing> latest_;
};

}  // namespace detail
}  // namespace volley

/// @cond
namespace boost::numeric::odeint {

template <class T>
struct algebra_dispatcher<volley::ode_state<T>> {
  using algebra_type = volley::detail::ode_algebra;
};

template <class T>
struct algebra_dispatcher<volley::vector<T>> {
  static_assert(volley::detail::never<T>, "Odeint copies its states: use vl::ode_state in place of vl::vector");
};

// Odeint's releases disagree on whether the answer is Boost's `true_type` or std's.
template <class T>
struct is_resizeable<volley::ode_state<T>> : is_resizeable<std::vector<T>> {};

template <class T, class Model>
struct same_size_impl<volley::ode_state<T>, Model> {
  static bool same_size(const volley::ode_state<T>& own, const Model& model) { return own.size() == model.size(); }
};

// A stepper's temporaries start on the default queue, and move to that of the state.
template <class T, class Model>
struct resize_impl<volley::ode_state<T>, Model> {
  static void resize(volley::ode_state<T>& own, const Model& model) {
    own = volley::ode_state<T>(model.size(), model.queue());
  }
};

template <class From, class To>
struct copy_impl<volley::ode_state<From>, volley::ode_state<To>> {
  static void copy(const volley::ode_state<From>& from, volley::ode_state<To>& to) {
    namespace own = volley::detail;
    own::perform_on_states([&](own::call& self) { own::map(self, own::elements_of(from), own::elements_of(to)); }, to,
                           from);
  }
};

}  // namespace boost::numeric::odeint
/// @endcond
