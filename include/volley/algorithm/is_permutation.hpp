#pragma once

#include <functional>

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `is_permutation(in, in2[, same])`: `in2` may lack its end. Sorts copies; with a `same` of your own it can only
/// compare all pairs.
/// Waits: no. Scratch: a copy of both and what `sort` needs; with `same`, a byte for each element.
inline constexpr auto is_permutation =
    detail::two_range_algorithm("is_permutation", [](auto& call, auto& in, auto& in2, auto&... same) {
      constexpr bool sorts =
          (detail::is_equality<detail::value_t<decltype(in)>, std::remove_cvref_t<decltype(same)>> && ...);
      return detail::typed<bool>(detail::is_permutation(call, in, detail::converted(in2, in.element()),
                                                        sorts ? nullptr : in.equivalence(same...)));
    });

}  // namespace volley
