#pragma once

#include <volley/detail/primitive/expand.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

namespace detail {

template <class Rows>
concept takes_positions = std::is_integral_v<value_t<Rows>> || std::is_same_v<value_t<Rows>, ignored>;

}  // namespace detail

/// `join(left, right, left_rows, right_rows)`: writes `i` and `j` for each pair with `left[i] == right[j]`, in no
/// order. Neither side need be sorted. If an output is too short, nothing is written; with `vl::discard` for both, the
/// pairs are only counted. Gives the ends of both outputs. Waits: no. Scratch: two copies of the shorter side, and two
/// or three positions for each key.
inline constexpr auto join = detail::algorithm<"in, in, to, to">(
    "join", [](auto& call, auto& left, auto& right, auto& left_rows, auto& right_rows) {
      static_assert(detail::takes_positions<decltype(left_rows)> && detail::takes_positions<decltype(right_rows)>,
                    "the outputs get positions, and must be integers: fetch the rows afterwards with vl::gather");
      const detail::type& key =
          detail::type_of<detail::meeting_t<detail::value_t<decltype(left)>, detail::value_t<decltype(right)>>>();
      const auto pairs =
          detail::join(call, detail::converted(left, key), detail::converted(right, key), left_rows, right_rows);
      return std::pair(left_rows.at(pairs), right_rows.at(pairs));
    });

}  // namespace volley
