#include "primitive/merge/shape.hpp"

#include <algorithm>
#include <bit>

namespace volley::detail {
namespace {

/// The CPU kernels keep up to four tiles on the stack.
constexpr std::size_t private_tile_bytes = std::size_t{64} << 10;
/// A GPU sets private memory aside for every work-item that it could run, so the CPU kernels must ask it for little.
constexpr std::size_t private_tile_bytes_on_gpu = 256;
constexpr std::size_t least_merge_group = 32;

/// Everyone's items, or a tile with the lines that align four staged pieces; and what the last work-items read beyond.
std::size_t tile_bytes(const shape& form, const type& element) {
  const std::size_t spare = std::max(form.group * element.size, merged_ways * 256);
  return (form.tile() + form.items + 2) * element.size + spare;
}

}  // namespace

shape merge_shape(planner& steps, std::span<const tuning> rows, const type& element, std::size_t elements) {
  shape form = steps.tuned(rows, element.size, elements);
  if (steps.kernels() == family::cpu) {
    const std::size_t bytes = steps.device().is_cpu() ? private_tile_bytes : private_tile_bytes_on_gpu;
    form.items = std::bit_floor(std::clamp<std::size_t>(bytes / element.size, 1, form.items));
    return form;
  }

  // With no more items than work-items, one spare item each makes up for the work-item that two merges cannot share.
  form.items = std::bit_floor(std::min(form.items, form.group));
  const auto fits = [&] { return tile_bytes(form, element) + 256 <= steps.device().local_bytes; };
  while (!fits() && form.items > 1) form.items /= 2;
  while (!fits() && form.group > least_merge_group) form.group /= 2;
  if (!fits()) steps.too_large("the elements are too large to be merged in local memory");
  if (form.group < 2 * merged_ways) steps.too_large("the groups are too small to merge together");
  return form;
}

std::size_t few_elements(const planner& steps, const shape& form) {
  return std::min(form.per_unit * steps.device().compute_units * form.tile(), std::size_t{1} << 29);
}

program build_merge(planner& steps, recipe& description, const shape& form, const type& element, const binary& less) {
  description.alias("value", element).function("less", less, element).define("TILE", form.tile());
  if (steps.kernels() != family::cpu) {
    description.define("LOCAL_BYTES", tile_bytes(form, element));
    description.vectorize(std::min<std::size_t>(16, form.tile() * element.size));
  }
  return steps.build(description, form.group);
}

binary order_of_records(const binary& less, bool have_values) {
  if (!have_values) return less;
  return [less](const term& left, const term& right) { return less(member(left, 0), member(right, 0)); };
}

}  // namespace volley::detail
