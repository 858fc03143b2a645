#pragma once

#include <functional>

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `is_permutation(in, in2[, same])`: `in2` may lack its end. Sorts copies; with a `same` of your own it can only
/// compare all pairs.
/// Waits: no. Scratch: a copy of both and what `sort` needs; with `same`, a byte for each element.
inline constexpr auto is_permutation =
    detail::two_range_algorithm("is_permutation", [](auto& call, auto& in, auto& in2, auto&... same) {
      using left = detail::value_t<decltype(in)>;
      using common = detail::meeting_t<left, detail::value_t<decltype(in2)>>;
      constexpr bool sorts = (detail::is_equality<common, std::remove_cvref_t<decltype(same)>> && ...);
      const detail::lazy_slice<const common> first{detail::converted(in, detail::type_of<common>())};
      return detail::typed<bool>(detail::is_permutation(call, first, detail::converted(in2, first.element()),
                                                        sorts ? nullptr : first.equivalence(same...)));
    });

}  // namespace volley
