#include <algorithm>
#include <array>
#include <string>

#include <volley/detail/core/foreign.hpp>

#include "ir/tensor.hpp"

namespace volley::detail {

sequence pitched(const type& element, const void* data, std::size_t rows, std::size_t columns,
                 std::size_t pitch_bytes) {
  const auto refusal = [&](const char* why) {
    return failed_sequence(
        element,
        {errc::invalid_argument, "pitched_view: " + describe_shape(std::array{rows, columns}) +
                                     " elements with a pitch of " + std::to_string(pitch_bytes) + " bytes: " + why});
  };
  if (std::max({rows, columns, product_of(std::array{rows, pitch_bytes})}) >= endless)
    return refusal("a number is negative or too large");
  if (pitch_bytes % element.size != 0) return refusal("the pitch is no whole number of elements");
  if (pitch_bytes / element.size < columns) return refusal("the pitch is shorter than a row");
  tensor layout{{}, {{rows, std::max<std::size_t>(pitch_bytes / element.size, 1)}, {columns, 1}}};
  if (data == nullptr && layout.size() != 0) return refusal("the pointer is null");
  layout.memory = host_sequence(element, data, layout.span());
  return layout.elements();
}

}  // namespace volley::detail
