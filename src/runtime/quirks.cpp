#include "runtime/quirks.hpp"

#include <numeric>

namespace volley::detail {
namespace {

bool is_intel_cpu_runtime(const device_facts& device) { return device.is_cpu() && device.vendor.starts_with("Intel"); }

}  // namespace

error known_defect(const device_facts& device) {
  if (!device.name.starts_with("llvmpipe")) return {};
  return {errc::unsupported,
          device.name + " ends a kernel's loops after 65535 turns, which gives wrong results: use PoCL"};
}

std::string compiler_workarounds(const device_facts& device, std::string_view file) {
  // With AVX-512, packing work-items into vectors can give it code that it does not finish compiling.
  if (is_intel_cpu_runtime(device)) return " -D VL_SCALAR_WORK_ITEMS";
  // A sort that calls a long comparator builds in half the time of one that inlines it, and runs 4% slower.
  if (device.vendor.starts_with("NVIDIA")) return " -D VL_CHEAP_CALLS";
  const bool has_barriers = file.find("/gpu") != std::string_view::npos && file != "map/gpu.cl";
  if (!device.pocl_version || !has_barriers) return {};
  // PoCL copies the code after a join for each edge into it, and then sends every work-item down the first one's copy.
  // Its optimiser makes such joins out of correct kernels. For the other option, see kernels/lib/base.cl.
  return device.pocl_version < 6 ? " -cl-opt-disable" : " -cl-opt-disable -D REPEATS_LOADS";
}

// Its own takes 8 ms for a program, and a binary 4 ms or, without that cache, 100.
bool has_fast_cache(const device_facts& device) { return device.vendor.starts_with("NVIDIA"); }

bool compiles_at_launch(const device_facts& device) { return device.pocl_version.has_value(); }

// PoCL specialises a kernel for its group, and for grids that are narrow.
std::size_t launch_variant(std::size_t work_items, std::size_t group) {
  return 2 * (group != 0 ? group : std::gcd(work_items, std::size_t{4096})) + (work_items < 65535 ? 1 : 0);
}

// NVIDIA's driver starts a kernel sooner if it has no event to make, and then makes the marker while the kernel runs.
bool prefers_markers(const device_facts& device) { return device.best_family == family::nvidia; }

// Intel's CPU runtime frees a block twice.
bool crashes_out_of_order(const device_facts& device) { return is_intel_cpu_runtime(device); }

bool reuses_skipped_events(const device_facts& device) { return device.pocl_version.has_value(); }

bool waits_for_failed_events(const device_facts& device) { return device.pocl_version && device.pocl_version < 7; }

}  // namespace volley::detail
