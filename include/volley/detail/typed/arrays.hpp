#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <tuple>
#include <type_traits>
#include <utility>

#include <volley/detail/typed/roles.hpp>
#include <volley/detail/typed/slice.hpp>

// A C array is a range, but before a pointer to its elements it may be the `first` of `first, last`. A reading is a
// mask of the arguments that are taken so; reading 0 takes every array as a range.
namespace volley::detail {

template <std::size_t I, class... Arguments>
using argument_t = std::tuple_element_t<I, std::tuple<Arguments...>>;

template <class Array, class Next>
concept may_end_at =
    std::is_array_v<Array> && std::is_pointer_v<std::decay_t<Next>> &&
    std::is_same_v<const std::remove_extent_t<Array>, const std::remove_pointer_t<std::decay_t<Next>>> &&
    std::is_convertible_v<std::decay_t<Array>, std::decay_t<Next>>;

/// Bit `I` says that argument `I` could be a `first`.
template <class... Arguments>
inline constexpr unsigned possible_firsts = []<std::size_t... I>(std::index_sequence<I...>) {
  return (0U | ... | (may_end_at<argument_t<I, Arguments...>, argument_t<I + 1, Arguments..., void>> ? 1U << I : 0U));
}(std::index_sequence_for<Arguments...>{});

/// How far into an array a pointer lies: from 0 to its size, or else `unbounded`.
template <class T, std::size_t N>
std::size_t place_in(T (&array)[N], const T* pointer) {
  const std::less<const T*> before;
  return before(pointer, array) || before(array + N, pointer) ? unbounded : static_cast<std::size_t>(pointer - array);
}

/// Argument `I` as a reading has it.
template <unsigned Reading, std::size_t I, class... Arguments>
decltype(auto) read_argument(bool is_in_doubt, Arguments&... arguments) {
  using given = argument_t<I, Arguments...>;
  constexpr unsigned before = (1U << I) >> 1U;
  auto& argument = nth<I>(arguments...);
  if constexpr ((Reading >> I) % 2 != 0) {
    return array_position<std::remove_extent_t<given>>{argument, std::extent_v<given>, is_in_doubt};
  } else if constexpr ((Reading & before) != 0) {
    return std::decay_t<given>(argument);
  } else if constexpr ((possible_firsts<Arguments...> & before) != 0 && std::is_pointer_v<given>) {
    // A second range that starts inside the array ends with it.
    const std::size_t size = std::size(nth<I - 1>(arguments...));
    const std::size_t place = place_in(nth<I - 1>(arguments...), argument);
    return array_position<std::remove_pointer_t<given>>{argument, place < size ? size - place : unbounded};
  } else {
    return (argument);
  }
}

/// How the arguments suit one form of an algorithm.
struct suitability {
  bool fits = false;
  /// A lone array follows `first, last`, where `std` would take it as an iterator.
  bool has_lone_array = false;
  unsigned starts_pairs = 0;
  role last = role::other;
};

/// Whether a `value` could be this argument. An array is only one among elements of its type.
template <class X, class... Arguments>
inline constexpr bool may_be_value =
    operand<X> && !position_like<X> &&
    (!range_like<X> ||
     std::disjunction_v<std::is_same<value_form_t<X>, value_form_t<std::remove_extent_t<Arguments>>>...>);

/// Equal for the two ends of a range.
template <class X>
constexpr std::size_t family_of() {
  if constexpr (position_like<X>) {
    return std::contiguous_iterator<decltype(open_position(std::declval<X>()).zero)>
               ? 1 + std::is_pointer_v<decltype(open_position(std::declval<X>()).zero)>
               : 3;
  } else {
    return 0;
  }
}

template <class... Arguments>
constexpr suitability suitability_of(const role_list& roles, const match& at) {
  constexpr std::size_t size = sizeof...(Arguments);
  constexpr std::array<bool, size> is_value{may_be_value<std::remove_cv_t<Arguments>, Arguments...>...};
  constexpr std::array<bool, size> is_function{
      !(range_like<Arguments&> || position_like<Arguments> || arithmetic_or_half<Arguments>)...};
  constexpr std::array<bool, size> is_array{std::is_array_v<Arguments>...};
  constexpr std::array<std::size_t, size> families{family_of<std::remove_cv_t<Arguments>>()...};
  const std::size_t used = roles.leading() + size - at.rest;
  suitability found{at.found && roles.required <= used && used <= roles.size};
  for (std::size_t which = 0; found.fits && which < used; ++which) {
    const std::size_t first = which < roles.leading() ? at.first[which] : at.rest + which - roles.leading();
    found.last = roles[which];
    if (found.last > role::to) {
      found.fits = found.last == role::value ? is_value[first] : is_function[first];
    } else if (first != at.last[which] && !is_array[first]) {
      found.fits = families[first] == families[at.last[which]];
      found.starts_pairs |= 1U << first;
    } else if (found.last == role::in && is_array[first] && found.starts_pairs != 0) {
      found.has_lone_array = true;
    }
  }
  return found;
}

/// Chooses the reading of a call that has arrays among its arguments: by what fits, then by the function's arity, and
/// then by where the pointer lies.
template <class Algorithm, class... Arguments>
class array_reader {
 public:
  static auto call(const Algorithm& algorithm, const queue_ptr& queue, Arguments&... arguments) {
    const auto read = [&]<unsigned Reading>(mask<Reading>, bool doubt = false) {
      return [&]<std::size_t... I>(std::index_sequence<I...>) {
        return algorithm.dispatch_best(queue, read_argument<Reading, I>(doubt, arguments...)...);
      }(positions{});
    };
    constexpr bool ranges_fit = suits<0>.fits && (takes_function<0>() || !takes_function<pairs>());
    if constexpr (pairs == 0 || (ranges_fit && takes_function<0>() && !takes_function<pairs>())) {
      return read(mask<0>{});
    } else if constexpr (!ranges_fit) {
      return read(mask<pairs>{});
    } else if constexpr (!std::is_same_v<decltype(read(mask<0>{})), decltype(read(mask<pairs>{}))>) {
      return read(mask<0>{});
    } else {
      constexpr auto first = static_cast<std::size_t>(std::countr_zero(pairs));
      auto& array = nth<first>(arguments...);
      const auto* const last = nth<first + 1>(arguments...);
      const std::size_t place = place_in(array, last);
      constexpr bool arity_decides = is_formula<last_argument> && suits<0>.last != suits<pairs>.last;
      constexpr bool are_arrays = std::is_array_v<argument_t<first + 1, Arguments...>>;
      if (place == unbounded || (are_arrays && (place != 0 || !arity_decides))) return read(mask<0>{});
      // A pointer to the end may as well be to a neighbouring object, and one to the start be a second use.
      bool is_in_doubt = !arity_decides && (place == 0 || place == std::size(array));
      if constexpr ((suits<0>.starts_pairs & 2U << first) != 0) {
        const auto* const end = nth<first + 2>(arguments...);
        const std::uintptr_t bytes = reinterpret_cast<std::uintptr_t>(end) - reinterpret_cast<std::uintptr_t>(last);
        is_in_doubt = is_in_doubt && bytes == sizeof array;
      }
      return read(mask<pairs>{}, is_in_doubt);
    }
  }

 private:
  template <unsigned Reading>
  using mask = std::integral_constant<unsigned, Reading>;
  using positions = std::index_sequence_for<Arguments...>;
  using last_argument = std::remove_cv_t<argument_t<sizeof...(Arguments) - 1, Arguments...>>;
  static constexpr unsigned possible = possible_firsts<Arguments...>;

  template <unsigned Reading>
  static constexpr suitability suits = []<std::size_t... I>(std::index_sequence<I...>) {
    if constexpr ((Reading & ~possible) != 0 || (Reading & Reading << 1U) != 0) {  // NOLINT(misc-redundant-expression)
      return suitability();
    } else {
      suitability found =
          Algorithm::template best_form<
              std::remove_reference_t<decltype(read_argument<Reading, I>(false, std::declval<Arguments&>()...))>...>()
              .second;
      found.fits = found.fits && (Reading & ~found.starts_pairs) == 0;
      return found;
    }
  }(positions{});

  /// The reading other than 0 that fits, if there is one. An array is a less likely `last` than a pointer.
  static constexpr unsigned pairs = []<unsigned... Reading>(std::integer_sequence<unsigned, Reading...>) {
    constexpr unsigned before_arrays = []<std::size_t... I>(std::index_sequence<I...>) {
      return (0U | ... | (std::is_array_v<Arguments> ? 1U << I : 0U)) >> 1U;
    }(positions{});
    constexpr std::array fits{suits < Reading & possible >.fits...};
    unsigned best = 0;
    for (unsigned each = 1; each <= possible; ++each) {
      if ((each & ~possible) == 0 && fits[each] && (best == 0 || (each & before_arrays) <= (best & before_arrays)))
        best = each;
    }
    return best;
  }(std::make_integer_sequence<unsigned, possible + 1>{});

  template <unsigned Reading>
  static constexpr bool takes_function() {
    if constexpr (pairs == 0 || !suits<0>.fits || suits<0>.last == suits<pairs>.last) {
      return true;
    } else {
      using item = value_form_t<
          std::remove_extent_t<argument_t<static_cast<std::size_t>(std::countr_zero(pairs)), Arguments...>>>;
      if constexpr (suits<Reading>.last == role::unary_function) return takes<last_argument, item>;
      if constexpr (suits<Reading>.last == role::binary_function) return takes<last_argument, item, item>;
      return true;
    }
  }
};

}  // namespace volley::detail
