#pragma once

#include <array>

#include <volley/detail/core/call.hpp>

namespace volley::detail {

/// Two inputs of one element type, and their order.
struct two_inputs {
  sequence first;
  sequence second;
  binary less;
  /// Whether each element is a record of its side and of one value for either side.
  bool is_tagged = false;

  /// An output for those elements that stores them in `out`, each converted from its own type.
  [[nodiscard]] sequence into(const sequence& out) const;
};

/// `orders` compare first with first, first with second, second with first, and second with second.
two_inputs tagged_inputs(const sequence& first, const sequence& second, std::array<binary, 4> orders);

count merge_by_key(call& self, const two_inputs& keys, const sequence& first_values, const sequence& second_values,
                   const sequence& keys_out, const sequence& values_out);

}  // namespace volley::detail
