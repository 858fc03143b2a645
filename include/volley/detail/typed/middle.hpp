#pragma once

#include <array>
#include <iterator>
#include <utility>

#include <volley/detail/typed/algorithm.hpp>

namespace volley::detail {

/// A form that starts `first, middle, last` or `range, middle`. Its body gets the whole range and then its head, the
/// part before `middle`; `middle_of` has the position.
template <class Body, role Whole, role... Others>
struct middle_form {
  algorithm_form<Body, Whole, role::in, Others...> inner;

  template <class First = void, class... Rest>
  static constexpr auto match_leading() {
    const std::array<category, 1 + sizeof...(Rest)> given{category_of<First>, category_of<Rest>...};
    if constexpr (position_like<First>) {
      return match_roles<role::from, role::in, Others...>(given);
    } else {
      return match_roles<role::in, role::from, Others...>(given);
    }
  }

  template <class... Arguments>
  static constexpr auto matched = match_leading<Arguments...>();

  template <position_like First, position_like Middle, position_like Last, class... Rest>
  auto operator()(const char* name, queue_ptr queue, First& first, Middle& middle, Last& last, Rest&... rest) const {
    return inner(name, std::move(queue), first, last, first, middle, rest...);
  }

  template <range_like Range, position_like Middle, class... Rest>
  auto operator()(const char* name, queue_ptr queue, Range& whole, Middle& middle, Rest&... rest) const {
    const auto first = std::begin(whole);
    return inner(name, std::move(queue), whole, first, middle, rest...);
  }
};

template <role Whole, role... Others, class Body>
constexpr middle_form<Body, Whole, Others...> form_with_middle(Body body) {
  return {{body}};
}

/// The call fails if the middle lies past the end.
inline count middle_of(call& self, const sequence& whole, const sequence& head) {
  return fit(self, whole, head.size(), fault::input_too_short).size();
}

}  // namespace volley::detail
