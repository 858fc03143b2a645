#include "codegen/user_kernel.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "runtime/status.hpp"

namespace volley::detail {

namespace {

result<std::shared_ptr<const built_kernel>> build_user_kernel(const user_kernel& code, const driver_context& context) {
  if (code.source.empty()) return error(errc::build_failure, "the source is empty");
  const auto program = driver_program::build(context, code.source, "-cl-kernel-arg-info " + code.options);
  if (!program) return program.error();
  const result<const driver_kernel*> entry = (*program)->kernel(code.name);
  if (entry)
    return std::make_shared<const built_kernel>(
        built_kernel{*program, *entry, signature_of(**entry, context.device()), code.name});
  if (entry.error().cl_status() != CL_INVALID_KERNEL_NAME) return entry.error();
  return error(errc::invalid_argument, "the source has no kernel of this name", CL_INVALID_KERNEL_NAME);
}

/// Signedness aside. Any other parameter's type, such as a struct or a typedef, is the user's to get right.
bool suits_scalar(std::string_view parameter, const type& value) {
  struct scalar {
    std::string_view name;
    std::size_t size;
    bool floating;
  };
  constexpr std::array<scalar, 6> scalars{{{"char", 1, false},
                                           {"short", 2, false},
                                           {"int", 4, false},
                                           {"long", 8, false},
                                           {"float", 4, true},
                                           {"double", 8, true}}};
  if (parameter.starts_with('u')) parameter.remove_prefix(1);
  const auto known = std::ranges::find(scalars, parameter, &scalar::name);
  return known == scalars.end() || (known->size == value.size && known->floating == value.holds_floats());
}

/// What the parameter wants, if that is not what it is given.
const char* unmet_want(const kernel_parameter& parameter, const launch_argument& given) {
  switch (parameter.takes) {
    case kernel_parameter::kind::buffer: return given.elements.from() ? nullptr : "takes vl::in, vl::out or vl::inout";
    case kernel_parameter::kind::local:
      return given.passed == launch_argument::kind::local ? nullptr : "takes vl::local";
    case kernel_parameter::kind::value:
      if (given.passed != launch_argument::kind::value) return "takes a value";
      return suits_scalar(parameter.type_name, type_of(given.value)) ? nullptr : "is given a value of another type";
    case kernel_parameter::kind::opaque: return "is an image or a sampler, which launch cannot pass";
    case kernel_parameter::kind::unknown: break;
  }
  return nullptr;
}

}  // namespace

std::shared_ptr<user_kernel> make_user_kernel(std::string source, std::string name, std::string options) {
  auto made = std::make_shared<user_kernel>();
  made->source = std::move(source);
  made->name = std::move(name);
  made->options = std::move(options);
  return made;
}

result<std::shared_ptr<const built_kernel>> user_kernel::in(const driver_context_ptr& context) {
  const std::scoped_lock lock(guard);
  // A shortage may pass, but a mistake stays.
  builds.remove_if([](const build& each) {
    return each.context.expired() || each.outcome.error() == errc::out_of_memory ||
           each.outcome.error() == errc::out_of_resources;
  });
  auto found = std::ranges::find(builds, context, [](const build& each) { return each.context.lock(); });
  if (found == builds.end()) found = builds.insert(found, {context, build_user_kernel(*this, *context)});
  return found->outcome;
}

error naming_kernel(const std::string& name, const error& why) {
  return why ? within("kernel \"" + name + "\"", why) : why;
}

error built_kernel::check_arguments(std::span<const launch_argument> arguments, const device_facts& device) const {
  if (arguments.size() != signature.parameters.size()) {
    return {errc::invalid_argument, "it takes " + std::to_string(signature.parameters.size()) + " arguments, not " +
                                        std::to_string(arguments.size())};
  }
  count local_bytes = entry->local_bytes;
  for (std::size_t position = 0; position < arguments.size(); ++position) {
    const kernel_parameter& parameter = signature.parameters[position];
    const launch_argument& given = arguments[position];
    const bool is_local = given.passed == launch_argument::kind::local;
    const char* want = is_local && given.local_bytes == 0 ? "is given no elements" : unmet_want(parameter, given);
    if (want != nullptr) {
      return {errc::invalid_argument, "parameter " + std::to_string(position + 1) + " (" + parameter.type_name + " " +
                                          parameter.name + ") " + want};
    }
    if (is_local) local_bytes = local_bytes + given.local_bytes;
  }
  const std::size_t room = device.launchable_local_bytes;
  if (local_bytes.high() <= room) return {};
  return {errc::out_of_resources, "it needs " + describe_bytes(local_bytes.high()) +
                                      " of local memory, and the device has " + describe_bytes(room)};
}

error built_kernel::check_grid(std::size_t work_items, std::size_t group) const {
  if (work_items >= unbounded) return {errc::invalid_argument, "the grid is negative, or has 2^62 work-items or more"};
  if (group == 0) return {};
  const auto refusal = [&](errc code, const char* why, std::size_t number) {
    return error(code, "groups of " + std::to_string(group) + why + std::to_string(number));
  };
  if (signature.required_group != 0 && group != signature.required_group)
    return refusal(errc::invalid_argument, " differ from its required size of ", signature.required_group);
  if (signature.required_group == 0 && group > entry->max_group)
    return refusal(errc::out_of_resources, " exceed its limit on this device of ", entry->max_group);
  if (work_items % group != 0) return refusal(errc::invalid_argument, " do not divide a grid of ", work_items);
  return {};
}

}  // namespace volley::detail
