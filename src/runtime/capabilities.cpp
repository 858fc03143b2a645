#include "runtime/capabilities.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "runtime/device_facts.hpp"
#include "runtime/device_query.hpp"
#include "runtime/quirks.hpp"

namespace volley::detail {
namespace {

// Later than OpenCL 1.2's headers, or a vendor's own.
constexpr cl_device_info most_sub_groups = 0x105C;
constexpr cl_device_info preferred_group_multiple = 0x1067;
constexpr cl_device_info amd_wavefront_width = 0x4043;
constexpr cl_device_info intel_sub_group_sizes = 0x4108;

/// Intel's GPUs all have it, and it leaves each work-item twice the registers that 32 does.
constexpr std::size_t preferred_width = 16;

bool fits(const device_facts& device, std::size_t width) {
  return std::has_single_bit(width) && width >= 8 && width <= 64 && width <= device.max_group;
}

capabilities from_extensions(const device_facts& device) {
  capabilities found;
  const bool has_ballot = device.version >= 2 && device.has("cl_khr_subgroup_ballot");
  const bool has_shuffle = device.has("cl_khr_subgroup_shuffle");
  if (device.has("cl_intel_subgroups") && !(has_ballot && has_shuffle)) {
    found = {.lanes = dialect::intel, .shuffles = true};
  } else if (has_ballot) {
    found = {.lanes = dialect::khronos, .shuffles = has_shuffle};
  }
  if (device.has("cl_intel_required_subgroup_size"))
    found.widths = device_list<std::size_t>(device.id, intel_sub_group_sizes);
  std::erase_if(found.widths, [&](std::size_t width) { return !fits(device, width); });
  if (!found.widths.empty()) {
    found.width = std::ranges::count(found.widths, preferred_width) != 0 ? preferred_width : found.widths.back();
  } else {
    // A guess, which the planner checks for each kernel.
    found.width = device_number<std::size_t>(device.id, preferred_group_multiple);
    const auto sub_groups = device_number<cl_uint>(device.id, most_sub_groups);
    if (found.width == 0 && sub_groups != 0) found.width = device.max_group / sub_groups;
  }
  found.progress = device.version >= 2 && device.has_wide_atomics && keeps_groups_running(device);
  return found;
}

}  // namespace

std::string capabilities::describe() const {
  constexpr std::array names{"none", "PTX", "AMD's built-ins", "Khronos's extensions", "Intel's extension"};
  return std::to_string(width) + " lanes from " + names.at(static_cast<std::size_t>(lanes)) +
         (shuffles ? "" : ", no shuffles") + (progress ? ", progress between groups" : "") +
         (async_copies ? ", asynchronous copies" : "");
}

capabilities capabilities_of(const device_facts& device) {
  capabilities found;
  if (device.compute_capability >= 70) {
    found = {dialect::ptx, 32, true, true, device.compute_capability >= 80};
  } else if (device.is_gpu() && device.has("cl_amd_device_attribute_query")) {
    found = {dialect::amdgcn, device_number<cl_uint>(device.id, amd_wavefront_width), true, device.has_wide_atomics};
  } else if (!emulates_sub_groups(device)) {
    found = from_extensions(device);
  }
  return found.lanes != dialect::none && fits(device, found.width) ? found : capabilities();
}

}  // namespace volley::detail
