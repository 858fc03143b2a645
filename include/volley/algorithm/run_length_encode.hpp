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
inline constexpr detail::algorithm run_length_encode(
    "run_length_encode",
    detail::form<detail::role::in, detail::role::to, detail::role::to>(
        []<class In, class Lengths, class Same = std::equal_to<>>(detail::call& self, const In& in,
                                                                  const auto& values_out, const Lengths& lengths_out,
                                                                  const Same& same = {}) {
          using length =
              std::conditional_t<std::is_integral_v<detail::value_t<Lengths>>, detail::value_t<Lengths>, std::size_t>;
          const detail::count runs = detail::reduce_runs(
              self, in, detail::repeated(detail::term_of(length{1}), in.size()), values_out, lengths_out,
              detail::relation<In>(same), detail::trace_binary<length, length>(std::plus<>{}));
          return std::pair(values_out.at(runs), lengths_out.at(runs));
        }));

}  // namespace volley
