#include <algorithm>
#include <mutex>
#include <tuple>

#include <boost/algorithm/string/predicate.hpp>
#include <volley/core/device.hpp>

#include "runtime/device_facts.hpp"
#include "runtime/device_query.hpp"
#include "runtime/environment.hpp"
#include "runtime/quirks.hpp"

namespace volley {
namespace detail {

namespace {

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
  const device_facts& facts = facts_of(candidate.native());
  return std::tuple(!known_defect(facts), facts.is_gpu(), !facts.shares_host_memory, facts.compute_units);
}

}  // namespace

}  // namespace detail

device::device(cl_device_id id) : id_(id) {
  if (id == nullptr) error_ = {errc::no_device, "the device handle is null"};
}

device::device(volley::error failure) : error_(std::move(failure)) {}

std::string device::name() const { return detail::facts_of(id_).name; }
std::string device::vendor() const { return detail::facts_of(id_).vendor; }
bool device::is_gpu() const { return detail::facts_of(id_).is_gpu(); }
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
