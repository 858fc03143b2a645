// What only strategies recognise in a function. The rest is in detail/ir/term.hpp.
#pragma once

#include <volley/detail/ir/term.hpp>

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace volley::detail {

/// The operator or built-in that `combine` applies to its two arguments. Empty if it does anything else.
std::string_view operation_of(const binary& combine, const type& element);

/// A number by which an order compares elements.
struct sort_key {
  const type* of;
  unary of_element;
  direction order;
  std::optional<std::size_t> member;  ///< If it is just that member of the element.
};

/// The keys of an order of the form `f(a) < f(b)`, where `f` gives a number or an aggregate of them. The first decides
/// first. Empty for any other order, and if the keys have more than `most_bytes` in all.
std::vector<sort_key> keys_of(const binary& less, const type& element, std::size_t most_bytes);

}  // namespace volley::detail
