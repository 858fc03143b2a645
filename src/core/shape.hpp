#pragma once

#include <cstddef>
#include <string_view>

#include "runtime/device_facts.hpp"

namespace volley::detail {

/// How a kernel divides its work.
struct shape {
  std::size_t group;     ///< Work-items in a group: a power of two, and 1 in the CPU family.
  std::size_t items;     ///< Elements for each work-item; in the CPU family, the smallest chunk worth a work-item.
  std::size_t per_unit;  ///< Groups for each compute unit, for kernels whose groups loop.

  bool operator==(const shape&) const = default;
  [[nodiscard]] std::size_t tile() const { return group * items; }
};

/// One of the rows that a primitive has for a kernel. The first that matches is taken.
struct tuning {
  std::string_view kernel;
  family kernels;
  std::size_t element_bytes;  ///< The row is for elements of up to this size. Larger ones scale the last row down.
  std::size_t max_elements;
  shape best;
  std::size_t min_elements = 0;  ///< Only in the tuning file.
};

}  // namespace volley::detail
