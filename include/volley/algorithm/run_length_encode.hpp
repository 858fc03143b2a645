#pragma once

#include <cstddef>
#include <functional>
#include <type_traits>
#include <utility>

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `run_length_encode(in, values_out, lengths_out[, same])`: for each run of equal elements, its first element and its
/// length. Gives the ends of both outputs.
/// Waits: no. Scratch: one count for each tile.
inline constexpr auto run_length_encode = detail::algorithm<"in, to, to, [binary]">(
    "run_length_encode", [](auto& call, auto& in, auto& values_out, auto& lengths_out, auto&... same) {
      using given = detail::value_t<decltype(lengths_out)>;
      using length = std::conditional_t<std::is_integral_v<given>, given, std::size_t>;
      const detail::lazy_slice<const length> ones{detail::repeated(detail::term_of(length{1}), in.size())};
      const auto runs =
          detail::reduce_runs(call, in, ones, values_out, lengths_out, in.equivalence(same...), ones.operation());
      return std::pair(values_out.at(runs), lengths_out.at(runs));
    });

}  // namespace volley
