#include "core/kernel_choice.hpp"

#include <algorithm>
#include <vector>

#include "runtime/environment.hpp"
#include "runtime/quirks.hpp"

namespace volley::detail {
namespace {

kernel_choice best_for(const device_facts& device) {
  if (device.is_cpu()) return {family::cpu};
  if (device.offers.lanes == dialect::none) return {family::portable};
  const std::string fault = has_tried_sub_groups(device) ? "" : self_check(device);
  if (fault.empty()) return {family::subgroup, device.offers};
  return {.first = family::portable, .reason = "the sub-group kernels failed their self-check: " + fault};
}

}  // namespace

std::string kernel_choice::describe() const {
  const std::string detail = first == family::subgroup ? allowed.describe() : reason;
  return name_of(first) + (detail.empty() ? "" : " (" + detail + ")");
}

result<kernel_choice> choose_kernels(const device_facts& device) {
  const std::string given = environment("VOLLEY_KERNELS");
  if (given.empty()) return best_for(device);
  if (given == "portable") return kernel_choice{family::portable};

  const std::string setting = "VOLLEY_KERNELS=\"" + given + "\"";
  const std::string name = given.substr(0, given.find(':'));
  const std::string width = given.substr(name.size());
  const auto is_wanted = [&](std::size_t each) { return width == ':' + std::to_string(each); };
  if ((name != "subgroup" && name != "lanes") ||
      !(width.empty() || std::ranges::any_of(std::vector<std::size_t>{8, 16, 32, 64}, is_wanted))) {
    return error(
        errc::invalid_argument,
        setting + " is not \"portable\", \"subgroup[:WIDTH]\" or \"lanes[:WIDTH]\", with a width of 8, 16, 32 or 64");
  }
  capabilities allowed = device.offers;
  if (allowed.lanes == dialect::none)
    return error(errc::unsupported,
                 setting + ", but " + device.name + " has no sub-group operations that Volley can use");
  if (name == "lanes") allowed.progress = allowed.async_copies = false;
  if (width.empty()) return kernel_choice{family::subgroup, allowed};

  std::string offered;
  for (const std::size_t each : allowed.widths.empty() ? std::vector{allowed.width} : allowed.widths) {
    allowed.width = each;
    if (is_wanted(each)) return kernel_choice{family::subgroup, allowed};
    offered += (offered.empty() ? "" : ", ") + std::to_string(each);
  }
  return error(errc::unsupported, setting + ", but the sub-groups of " + device.name + " have widths of " + offered);
}

}  // namespace volley::detail
