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

/// The file's rows only stand for the elements that they were checked with. The last that matches is taken.
const tuning* stored_row(std::span<const tuning> rows, std::string_view kernel, family kernels,
                         std::size_t element_bytes, std::size_t elements) {
  const auto found = std::ranges::find_if(rows.rbegin(), rows.rend(), [&](const tuning& row) {
    return row.kernels == kernels && row.element_bytes == element_bytes && row.kernel == kernel &&
           row.min_elements <= elements && elements <= row.max_elements;
  });
  return found != rows.rend() ? &*found : nullptr;
}

}  // namespace

void override_tuning(std::span<const tuning> rows) {
  overrides = rows;
  ++overrides_made;
}

std::uint64_t tuning_generation() { return overrides_made; }

shape tuned_shape(std::span<const tuning> rows, family kernels, const context_state& context, std::size_t element_bytes,
                  std::size_t elements, std::size_t shrink) {
  const device_facts& device = context.driver->device();
  const std::size_t width = kernels == family::subgroup ? context.kernels.allowed.width : 0;
  elements = std::min(elements, unbounded);
  const std::string_view kernel = rows.front().kernel;
  const tuning* row = row_for(overrides, kernel, kernels, element_bytes, elements);
  if (row == nullptr) row = stored_row(context.tuned, kernel, kernels, element_bytes, elements);
  // The sub-group rows need NVIDIA's registers and local memory.
  const bool is_modest = width != 0 && context.kernels.allowed.lanes != dialect::ptx;
  if (row == nullptr) row = row_for(rows, kernel, is_modest ? family::portable : kernels, element_bytes, elements);
  shape form = row != nullptr ? row->best : shape{kernels == family::cpu ? 1 : smallest_group, 1, 4};
  if (kernels == family::cpu) return form;

  // The tile keeps its size in bytes, and leaves some local memory for the rest of the kernel.
  const std::size_t local_bytes = width != 0 ? device.launchable_local_bytes : device.local_bytes;
  const std::size_t tile_bytes = std::min(
      form.tile() * std::min(row != nullptr ? row->element_bytes : element_bytes, local_bytes), local_bytes / 4 * 3);
  const std::size_t least_group = std::max(smallest_group, width);
  if (width != 0) form.group = std::clamp(form.group, width, width * width);
  form.group = std::min(form.group, std::bit_floor(device.max_group));
  while (form.group > least_group && form.group * element_bytes > tile_bytes) form.group /= 2;
  form.items = std::clamp<std::size_t>(tile_bytes / element_bytes / form.group, 1, form.items);

  form.items = std::max<std::size_t>(form.items >> (2 * shrink), 1);
  if (shrink > 0)
    form.group = std::min(form.group, shrink == smaller_shapes ? least_group : std::max(form.group / 2, least_group));
  return form;
}

std::size_t longest_span(const device_facts& device, std::size_t group) {
  return device.has_watchdog ? std::size_t{1} << (group > 1 ? 22U : 18U) : unbounded;
}

std::size_t looping_groups(const shape& form, const device_facts& device, std::size_t elements) {
  // Kernels keep a value for each group, and each of a second pass reads all of those.
  constexpr std::size_t most_added_groups = std::size_t{1} << 14U;
  const std::size_t usual = std::max<std::size_t>(form.per_unit, 1) * device.compute_units;
  const std::size_t short_enough = std::min(divide_up(elements, longest_span(device, form.group)), most_added_groups);
  return std::clamp<std::size_t>(divide_up(elements, form.tile()), 1, std::max(usual, short_enough));
}

}  // namespace volley::detail
