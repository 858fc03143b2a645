#include "runtime/quirks.hpp"

#include <numeric>

namespace volley::detail {
namespace {

bool is_intel_cpu_runtime(const device_facts& device) {
  return device.vendor.starts_with("Intel") && (device.is_cpu() || device.has("cl_intel_vec_len_hint"));
}

bool is_oclgrind(const device_facts& device) { return device.name.starts_with("Oclgrind"); }

}  // namespace

error known_defect(const device_facts& device) {
  if (!device.has_long)
    return {errc::unsupported, device.name + " has no 64-bit integers (cles_khr_int64), which every kernel needs"};
  if (!device.name.starts_with("llvmpipe")) return {};
  return {errc::unsupported,
          device.name + " ends a kernel's loops after 65535 turns, which gives wrong results: use PoCL"};
}

std::string compiler_workarounds(const device_facts& device, std::string_view file) {
  // With AVX-512, packing work-items into vectors can give it code that it does not finish compiling.
  if (is_intel_cpu_runtime(device)) return " -D VL_SCALAR_WORK_ITEMS";
  // A sort that calls a long comparator builds in half the time of one that inlines it, and runs 4% slower.
  if (device.vendor.starts_with("NVIDIA")) return " -D VL_CHEAP_CALLS";
  const bool has_barriers =
      file.find("/gpu") != std::string_view::npos && !file.starts_with("map/") && !file.starts_with("stencil/");
  if (!device.pocl_version || !has_barriers) return {};
  // PoCL copies the code after a join for each edge into it, and then sends every work-item down the first one's copy.
  // Its optimiser makes such joins out of correct kernels. For the other options, see kernels/lib/base.cl.
  return std::string(" -cl-opt-disable -D VL_FRAGILE_BARRIERS") + (device.pocl_version < 6 ? "" : " -D REPEATS_LOADS");
}

const char* sub_group_options(const device_facts& device) {
  // Only tests run those kernels there, and its optimiser takes up to minutes over each. Inlined and not
  // optimised, some have too much private memory for a group.
  if (is_intel_cpu_runtime(device)) return "-cl-std=CL2.0 -cl-opt-disable -Dalways_inline=noinline";
  return device.version < 2 ? "" : device.version == 2 ? "-cl-std=CL2.0" : "-cl-std=CL3.0";
}

// Its own takes 8 ms for a program, and a binary 4 ms or, without that cache, 100.
bool has_fast_cache(const device_facts& device) { return device.vendor.starts_with("NVIDIA") || is_oclgrind(device); }

// All programs of an Oclgrind context share one LLVM context, with no lock.
bool builds_side_by_side(const device_facts& device) { return !is_oclgrind(device); }

// PoCL makes them of barriers across the group.
bool emulates_sub_groups(const device_facts& device) { return device.pocl_version.has_value(); }

// A CPU's groups run on threads of the system. Of the others, Apple's and Arm's are known to starve a group.
bool keeps_groups_running(const device_facts& device) {
  return device.is_cpu() || device.vendor_id == vendor_ids::intel;
}

bool has_tried_sub_groups(const device_facts& device) { return device.compute_capability >= 80; }

// AMD's does. NVIDIA's disowns the queue, and a CPU's kernel takes the process with it.
bool may_fail_single_commands(const device_facts& device) { return !device.is_cpu() && device.compute_capability == 0; }

bool allocates_at_launch(const device_facts& device) {
  return device.is_gpu() && device.vendor_id == vendor_ids::intel;
}

bool compiles_at_launch(const device_facts& device) { return device.pocl_version.has_value(); }

// PoCL specialises a kernel for its group, and for grids that are narrow.
std::size_t launch_variant(const nd_range& grid) {
  std::size_t variant = 0;
  bool is_narrow = true;
  for (std::size_t axis = grid.work_items.axes; axis-- > 0;) {
    const std::size_t side = grid.work_items.along[axis];
    variant = variant << 16U | (grid.group.axes != 0 ? grid.group.along[axis] : std::gcd(side, std::size_t{4096}));
    is_narrow = is_narrow && side < 65535;
  }
  return 2 * variant + (is_narrow ? 1 : 0);
}

// NVIDIA's driver starts a kernel sooner if it has no event to make, and then makes the marker while the kernel runs.
bool prefers_markers(const device_facts& device) { return device.compute_capability >= 80; }

// PoCL compiles each kernel again for the binary, which holds up all launches. PoCL 3.1 aborts if that kernel is
// running.
bool fetches_binaries_at_exit(const device_facts& device) { return device.pocl_version.has_value(); }

// Intel's CPU runtime frees a block twice.
bool crashes_out_of_order(const device_facts& device) { return is_intel_cpu_runtime(device); }

// With AVX-512, for the median of 3 x 3 `double`s or of 7 x 7 `int`s.
bool crashes_on_sorting_networks(const device_facts& device) { return is_intel_cpu_runtime(device); }

bool reuses_skipped_events(const device_facts& device) { return device.pocl_version.has_value(); }

bool waits_for_failed_events(const device_facts& device) { return device.pocl_version && device.pocl_version < 7; }

}  // namespace volley::detail
