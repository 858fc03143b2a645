#include "plan/tuning.hpp"

#include <algorithm>
#include <bit>

#include <volley/detail/ir/count.hpp>

namespace volley::detail {

namespace {

std::span<const tuning> overrides;
std::uint64_t overrides_made = 0;

constexpr std::size_t smallest_group = 32;

/// The first row for elements this large, or else the one for the largest.
const tuning* row_for(std::span<const tuning> rows, std::string_view kernel, family kernels, std::size_t element_bytes,
                      std::size_t elements) {
  const tuning* largest = nullptr;
  for (const tuning& row : rows) {
    if (row.kernels != kernels || elements > row.max_elements || row.kernel != kernel) continue;
    if (element_bytes <= row.element_bytes) return &row;
    if (largest == nullptr || row.element_bytes > largest->element_bytes) largest = &row;
  }
  return largest;
}

}  // namespace

void override_tuning(std::span<const tuning> rows) {
  overrides = rows;
  ++overrides_made;
}

std::uint64_t tuning_generation() { return overrides_made; }

shape tuned_shape(std::span<const tuning> rows, family kernels, const device_facts& device, std::size_t element_bytes,
                  std::size_t elements, std::size_t shrink) {
  elements = std::min(elements, unbounded);
  const std::string_view kernel = rows.front().kernel;
  const tuning* row = row_for(overrides, kernel, kernels, element_bytes, elements);
  if (row == nullptr) row = row_for(rows, kernel, kernels, element_bytes, elements);
  shape form = row != nullptr ? row->best : shape{kernels == family::cpu ? 1 : smallest_group, 1, 4};
  if (kernels == family::cpu) return form;

  // The tile keeps its size in bytes, and leaves some local memory for the rest of the kernel.
  std::size_t tile_bytes = form.tile() * (row != nullptr ? row->element_bytes : element_bytes);
  form.group = std::min(form.group, std::bit_floor(device.max_group));
  if (kernels == family::portable) tile_bytes = std::min(tile_bytes, device.local_bytes / 4 * 3);
  while (form.group > smallest_group && form.group * element_bytes > tile_bytes) form.group /= 2;
  form.items = std::clamp<std::size_t>(tile_bytes / element_bytes / form.group, 1, form.items);

  form.items = std::max<std::size_t>(form.items >> (2 * shrink), 1);
  if (kernels == family::portable && shrink > 0) {
    form.group =
        std::min(form.group, shrink == smaller_shapes ? smallest_group : std::max(form.group / 2, smallest_group));
  }
  return form;
}

std::size_t looping_groups(const shape& form, const device_facts& device, std::size_t elements) {
  return std::clamp<std::size_t>(divide_up(elements, form.tile()), 1,
                                 std::max<std::size_t>(form.per_unit, 1) * device.compute_units);
}

}  // namespace volley::detail
