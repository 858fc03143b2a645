#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <volley/detail/ir/count.hpp>

#include "runtime/device_facts.hpp"

namespace volley::detail {

/// How a kernel divides its work.
struct shape {
  std::size_t group;     ///< Work-items in a group: a power of two, and 1 in the CPU family.
  std::size_t items;     ///< Elements for each work-item; in the CPU family, the smallest chunk worth a work-item.
  std::size_t per_unit;  ///< Groups for each compute unit, for kernels whose groups loop.

  [[nodiscard]] std::size_t tile() const { return group * items; }
};

/// One of the rows that a primitive has for a kernel. The first that matches is taken.
struct tuning {
  std::string_view kernel;
  family kernels;
  std::size_t element_bytes;  ///< The row is for elements of up to this size. Larger ones scale the last row down.
  std::size_t max_elements;
  shape best;
};

/// Puts `rows` ahead of the primitives' own, for sweeps. They must stay alive, and no call may be running.
void override_tuning(std::span<const tuning> rows);
/// Changes with each override, so that no earlier plan is used.
std::uint64_t tuning_generation();

/// How many smaller shapes are tried after the tuned one is refused.
inline constexpr std::size_t smaller_shapes = 2;

/// The rows' shape, cut to the device and then shrunk `shrink` times.
shape tuned_shape(std::span<const tuning> rows, family kernels, const device_facts& device, std::size_t element_bytes,
                  std::size_t elements, std::size_t shrink);

constexpr std::size_t divide_up(std::size_t value, std::size_t divisor) {
  return value / divisor + (value % divisor != 0 ? 1 : 0);
}

/// Rounds down. With an odd number of items each, work-items stay off one another's banks of local memory.
constexpr std::size_t odd_items(std::size_t items) { return (items - 1) | 1U; }

/// The same, for a kernel in which a work-item has a bit of one word for each of its items.
constexpr std::size_t odd_flagged_items(const shape& form) { return std::min<std::size_t>(odd_items(form.items), 31); }

/// The grid of a kernel whose groups loop: no more groups than tiles, and at least one.
std::size_t looping_groups(const shape& form, const device_facts& device, std::size_t elements);

}  // namespace volley::detail
