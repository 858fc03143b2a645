#include <algorithm>
#include <charconv>
#include <map>
#include <mutex>
#include <tuple>

#include <boost/algorithm/string/predicate.hpp>
#include <volley/core/device.hpp>

#include "runtime/device_facts.hpp"
#include "runtime/environment.hpp"
#include "runtime/quirks.hpp"

namespace volley {
namespace detail {

namespace {

constexpr cl_uint nvidia_vendor = 0x10DE;
constexpr cl_device_info nvidia_capability_major = 0x4000;
constexpr cl_device_info nvidia_capability_minor = 0x4001;

template <class T>
T device_number(cl_device_id device, cl_device_info what) {
  T value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): it may be a handle.
  clGetDeviceInfo(device, what, sizeof value, static_cast<void*>(&value), nullptr);
  return value;
}

std::string device_text(cl_device_id device, cl_device_info what) {
  std::size_t size = 0;
  clGetDeviceInfo(device, what, 0, nullptr, &size);
  std::vector<char> text(size + 1);
  clGetDeviceInfo(device, what, size, text.data(), nullptr);
  return text.data();
}

std::size_t largest_group(cl_device_id device) {
  std::vector<std::size_t> sides(std::max(device_number<cl_uint>(device, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS), 1U), 1);
  clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sides.size() * sizeof(std::size_t), sides.data(), nullptr);
  return std::max<std::size_t>(std::min(sides[0], device_number<std::size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE)),
                               1);
}

device_facts ask_about(cl_device_id device) {
  device_facts facts;
  facts.id = device;
  facts.platform = device_number<cl_platform_id>(device, CL_DEVICE_PLATFORM);
  facts.name = device_text(device, CL_DEVICE_NAME);
  facts.vendor = device_text(device, CL_DEVICE_VENDOR);
  facts.driver = device_text(device, CL_DRIVER_VERSION);
  if (boost::icontains(device_text(device, CL_DEVICE_VERSION), "pocl"))
    std::from_chars(facts.driver.data(), facts.driver.data() + facts.driver.size(), facts.pocl_version.emplace());
  facts.kind = device_number<cl_device_type>(device, CL_DEVICE_TYPE);
  facts.compute_units = std::max(device_number<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS), 1U);
  facts.max_group = largest_group(device);
  facts.local_bytes = device_number<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE);
  facts.global_bytes = device_number<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_SIZE);
  facts.max_buffer_bytes = device_number<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  facts.max_argument_bytes = device_number<std::size_t>(device, CL_DEVICE_MAX_PARAMETER_SIZE);
  facts.has_double = device_number<cl_device_fp_config>(device, CL_DEVICE_DOUBLE_FP_CONFIG) != 0;
  facts.has_wide_atomics = boost::contains(device_text(device, CL_DEVICE_EXTENSIONS), "cl_khr_int64_base_atomics");
  facts.rounds_division_correctly = (device_number<cl_device_fp_config>(device, CL_DEVICE_SINGLE_FP_CONFIG) &
                                     CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
  facts.has_out_of_order_queues = (device_number<cl_command_queue_properties>(device, CL_DEVICE_QUEUE_PROPERTIES) &
                                   CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
  if (facts.is_cpu()) {
    facts.best_family = family::cpu;
  } else if (device_number<cl_uint>(device, CL_DEVICE_VENDOR_ID) == nvidia_vendor) {
    const auto major = device_number<cl_uint>(device, nvidia_capability_major);
    const auto minor = device_number<cl_uint>(device, nvidia_capability_minor);
    if (major >= 8 && facts.max_group >= 256) {
      facts.best_family = family::nvidia;
      // The driver reports 48 KiB but launches what the hardware has. A wrong guess is a refusal, which steps down.
      facts.nvidia_local_bytes = std::size_t{minor != 0 || major > 10 ? 99U : major == 8 ? 163U : 227U} << 10;
    }
  }
  return facts;
}

std::vector<cl_platform_id> platforms() {
  cl_uint number = 0;
  if (clGetPlatformIDs(0, nullptr, &number) != CL_SUCCESS) return {};
  std::vector<cl_platform_id> found(number);
  if (number == 0 || clGetPlatformIDs(number, found.data(), nullptr) != CL_SUCCESS) return {};
  return found;
}

bool is_wanted(const device& candidate, const std::string& wish) {
  if (boost::iequals(wish, "gpu")) return candidate.is_gpu();
  if (boost::iequals(wish, "cpu")) return candidate.is_cpu();
  return boost::icontains(candidate.name(), wish);
}

auto merit(const device& candidate) {
  // A GPU with memory of its own beats one that shares the host's.
  const bool discrete = device_number<cl_bool>(candidate.native(), CL_DEVICE_HOST_UNIFIED_MEMORY) == CL_FALSE;
  return std::tuple(!known_defect(facts_of(candidate.native())), candidate.is_gpu(), discrete,
                    candidate.compute_units());
}

}  // namespace

const char* name_of(family kernels) {
  return kernels == family::nvidia ? "nvidia" : kernels == family::portable ? "portable" : "cpu";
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

}  // namespace detail

device::device(cl_device_id id) : id_(id) {
  if (id == nullptr) error_ = {errc::no_device, "the device handle is null"};
}

device::device(volley::error failure) : error_(std::move(failure)) {}

std::string device::name() const { return detail::facts_of(id_).name; }
std::string device::vendor() const { return detail::facts_of(id_).vendor; }
bool device::is_gpu() const { return (detail::facts_of(id_).kind & CL_DEVICE_TYPE_GPU) != 0; }
bool device::is_cpu() const { return (detail::facts_of(id_).kind & CL_DEVICE_TYPE_CPU) != 0; }
std::size_t device::compute_units() const { return detail::facts_of(id_).compute_units; }
std::size_t device::global_memory_size() const { return detail::facts_of(id_).global_bytes; }
std::size_t device::max_memory_alloc_size() const { return detail::facts_of(id_).max_buffer_bytes; }

std::vector<device> devices() {
  // PoCL's first enumeration is not safe from several threads.
  static std::mutex guard;
  const std::scoped_lock lock(guard);
  std::vector<device> all;
  for (cl_platform_id platform : detail::platforms()) {
    cl_uint number = 0;
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &number) != CL_SUCCESS) continue;
    std::vector<cl_device_id> ids(number);
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, number, ids.data(), nullptr) != CL_SUCCESS) continue;
    for (cl_device_id id : ids) {
      if (detail::device_number<cl_bool>(id, CL_DEVICE_AVAILABLE) == CL_TRUE) all.emplace_back(id);
    }
  }
  return all;
}

device default_device() {
  std::vector<device> candidates = devices();
  if (candidates.empty()) {
    return detail::inside::make<device>(
        error(errc::no_device, detail::platforms().empty()
                                   ? "no OpenCL device: no platform is installed (PoCL is one for any CPU)"
                                   : "no OpenCL device: the installed platforms offer none"));
  }
  std::string names;
  for (const device& candidate : candidates) names += (names.empty() ? "" : ", ") + candidate.name();
  const std::string wish = detail::environment("VOLLEY_DEVICE");
  std::erase_if(candidates, [&](const device& candidate) { return !detail::is_wanted(candidate, wish); });
  if (candidates.empty()) {
    return detail::inside::make<device>(
        error(errc::no_device, "no OpenCL device matches VOLLEY_DEVICE=\"" + wish + "\"; there are: " + names));
  }
  return *std::ranges::max_element(candidates, {}, detail::merit);
}

}  // namespace volley
