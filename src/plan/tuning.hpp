#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <volley/detail/ir/count.hpp>

#include "core/context_state.hpp"

namespace volley::detail {

/// Puts `rows` ahead of the primitives' own, for sweeps. They must stay alive, and no call may be running.
void override_tuning(std::span<const tuning> rows);
/// Changes with each override, so that no earlier plan is used.
std::uint64_t tuning_generation();

/// How many smaller shapes are tried after the tuned one is refused.
inline constexpr std::size_t smaller_shapes = 2;

/// The shape in the tuning file or in the rows, cut to the device and then shrunk `shrink` times.
shape tuned_shape(std::span<const tuning> rows, family kernels, const context_state& context, std::size_t element_bytes,
                  std::size_t elements, std::size_t shrink);

constexpr std::size_t divide_up(std::size_t value, std::size_t divisor) {
  return value / divisor + (value % divisor != 0 ? 1 : 0);
}

/// Rounds down. With an odd number of items each, work-items stay off one another's banks of local memory.
constexpr std::size_t odd_items(std::size_t items) { return (items - 1) | 1U; }

/// The same, for a kernel in which a work-item has a bit of one word for each of its items.
constexpr std::size_t odd_flagged_items(const shape& form) { return std::min<std::size_t>(odd_items(form.items), 31); }

/// AMD's driver refuses a grid of 2^32 work-items.
inline constexpr std::size_t most_work_items = (std::size_t{1} << 32U) - 1;

/// The most elements for one group in one launch. More could take so long that a display's watchdog resets the device.
std::size_t longest_span(const device_facts& device, std::size_t group);

/// The grid of a kernel whose groups loop: no more groups than tiles, and at least one.
std::size_t looping_groups(const shape& form, const device_facts& device, std::size_t elements);

}  // namespace volley::detail
