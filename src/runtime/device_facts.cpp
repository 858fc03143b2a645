#include "runtime/device_facts.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <mutex>

#include <boost/algorithm/string/predicate.hpp>

#include "runtime/device_query.hpp"

namespace volley::detail {
namespace {

std::size_t largest_group(cl_device_id device) {
  std::vector<std::size_t> sides = device_list<std::size_t>(device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  sides.push_back(1);
  return std::max<std::size_t>(std::min(sides[0], device_number<std::size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE)),
                               1);
}

void ask_nvidia(device_facts& facts) {
  constexpr cl_device_info capability_major = 0x4000;
  constexpr cl_device_info capability_minor = 0x4001;
  constexpr cl_device_info has_timeout = 0x4005;
  const auto major = device_number<cl_uint>(facts.id, capability_major);
  const auto minor = device_number<cl_uint>(facts.id, capability_minor);
  // Other drivers have devices of NVIDIA's too.
  if (major == 0) return;
  facts.compute_capability = 10 * major + minor;
  facts.has_watchdog = device_number<cl_bool>(facts.id, has_timeout) == CL_TRUE;
  // The driver reports 48 KiB but launches what the hardware has. A wrong guess is a refusal, which steps down.
  if (major >= 8)
    facts.launchable_local_bytes = std::size_t{minor != 0 || major > 10 ? 99U : major == 8 ? 163U : 227U} << 10;
}

device_facts ask_about(cl_device_id device) {
  device_facts facts;
  facts.id = device;
  facts.platform = device_number<cl_platform_id>(device, CL_DEVICE_PLATFORM);
  facts.name = device_text(device, CL_DEVICE_NAME);
  facts.vendor = device_text(device, CL_DEVICE_VENDOR);
  facts.driver = device_text(device, CL_DRIVER_VERSION);
  facts.extensions = ' ' + device_text(device, CL_DEVICE_EXTENSIONS) + ' ';
  facts.vendor_id = device_number<cl_uint>(device, CL_DEVICE_VENDOR_ID);
  const std::string version = device_text(device, CL_DEVICE_VERSION);
  std::from_chars(version.data() + version.find(' ') + 1, version.data() + version.size(), facts.version);
  if (boost::icontains(version, "pocl"))
    std::from_chars(facts.driver.data(), facts.driver.data() + facts.driver.size(), facts.pocl_version.emplace());
  facts.kind = device_number<cl_device_type>(device, CL_DEVICE_TYPE);
  facts.compute_units = std::max(device_number<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS), 1U);
  facts.max_group = largest_group(device);
  facts.local_bytes = device_number<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE);
  facts.global_bytes = device_number<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_SIZE);
  facts.max_buffer_bytes = device_number<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  facts.max_argument_bytes = device_number<std::size_t>(device, CL_DEVICE_MAX_PARAMETER_SIZE);
  facts.sub_buffer_alignment = device_number<cl_uint>(device, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
  facts.has_double = device_number<cl_device_fp_config>(device, CL_DEVICE_DOUBLE_FP_CONFIG) != 0;
  facts.has_wide_atomics = facts.has("cl_khr_int64_base_atomics");
  facts.has_long = device_text(device, CL_DEVICE_PROFILE) != "EMBEDDED_PROFILE" || facts.has("cles_khr_int64");
  const auto floats = device_number<cl_device_fp_config>(device, CL_DEVICE_SINGLE_FP_CONFIG);
  facts.flushes_subnormals = (floats & CL_FP_DENORM) == 0;
  facts.rounds_division_correctly = (floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
  facts.has_out_of_order_queues = (device_number<cl_command_queue_properties>(device, CL_DEVICE_QUEUE_PROPERTIES) &
                                   CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
  facts.shares_host_memory = facts.is_cpu() || device_number<cl_bool>(device, CL_DEVICE_HOST_UNIFIED_MEMORY) == CL_TRUE;
  facts.has_watchdog = facts.is_gpu();
  facts.launchable_local_bytes = facts.local_bytes;
  if (facts.vendor_id == vendor_ids::nvidia) ask_nvidia(facts);
  facts.offers = capabilities_of(facts);
  return facts;
}

}  // namespace

const char* name_of(family kernels) {
  return kernels == family::subgroup ? "subgroup" : kernels == family::portable ? "portable" : "cpu";
}

bool device_facts::has(std::string_view extension) const {
  return extensions.find(' ' + std::string(extension) + ' ') != std::string::npos;
}

const device_facts& facts_of(cl_device_id device) {
  struct registry {
    std::mutex guard;
    std::map<cl_device_id, device_facts> known{{nullptr, {}}};
  };
  static auto& all = *new registry;  // Library threads may ask during exit.
  const std::scoped_lock lock(all.guard);
  auto found = all.known.find(device);
  if (found == all.known.end()) {
    clRetainDevice(device);  // A sub-device's address must not be reused for another.
    found = all.known.emplace(device, ask_about(device)).first;
  }
  return found->second;
}

}  // namespace volley::detail
