#pragma once

#include <functional>

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `is_permutation(in, in2[, same])`: `in2` may lack its end. Sorts copies; with a `same` of your own it can only
/// compare all pairs.
/// Waits: no. Scratch: a copy of both and what `sort` needs; with `same`, a byte for each element.
inline constexpr auto is_permutation = detail::two_range_algorithm(
    "is_permutation", []<class In, class Same = std::equal_to<>>(detail::call& self, const In& in, const auto& in2,
                                                                 const Same& same = {}) {
      const detail::binary own = detail::is_equality<Same, detail::value_t<In>> ? nullptr : detail::relation<In>(same);
      return detail::typed<bool>(detail::is_permutation(self, in, detail::converted(in2, in.element()), own));
    });

}  // namespace volley
