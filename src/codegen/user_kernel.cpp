#include "codegen/user_kernel.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "ir/node.hpp"
#include "ir/tensor.hpp"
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

const char* unmet_by_image(const kernel_parameter& parameter, const launch_argument& given, bool may_be_empty) {
  using passed = launch_argument::kind;
  if (parameter.axes == 0) return "is no image2d_t or image3d_t, which are the images that launch can pass";
  if (!parameter.writes && given.passed != passed::in) return "is read_only, and takes vl::in";
  if (parameter.writes && given.passed != passed::inout && (parameter.reads || given.passed != passed::out))
    return parameter.reads ? "is read_write, and takes vl::inout" : "is write_only, and takes vl::out";
  if (rank_of(given.elements) != parameter.axes)
    return parameter.axes == 2 ? "takes an image or a view with two axes" : "takes an image or a view with three axes";
  return given.elements.size().high() != 0 || may_be_empty ? nullptr : "is given no pixels";
}

bool is_plain_zero(const node& value) {
  return value.kind == op::constant && value.number == 0 &&
         std::ranges::all_of(value.bytes, [](std::byte each) { return each == std::byte{0}; });
}

const char* unmet_by_sampler(const launch_argument& given) {
  if (given.passed != launch_argument::kind::sampler) return "takes vl::sampler";
  const bool is_zero = given.edges == border_mode::constant && (!given.value || is_plain_zero(*given.value));
  return is_zero || given.edges == border_mode::clamp ? nullptr
                                                      : "takes only vl::border::clamp or vl::border::constant(0)";
}

/// OpenCL leaves that undefined. Beside an image of floats, the sampler may be meant for that one.
bool interpolates_integers(const kernel_signature& signature, std::span<const launch_argument> arguments) {
  bool reads_integers = false;
  for (std::size_t position = 0; position < arguments.size(); ++position) {
    if (!signature.parameters[position].reads) continue;
    if (arguments[position].elements.element().holds_floats()) return false;
    reads_integers = true;
  }
  return reads_integers && std::ranges::any_of(arguments, &launch_argument::interpolates);
}

/// In C order, as the user wrote it.
std::string spelt(const nd_size& size) {
  std::string text;
  for (std::size_t axis = size.axes; axis-- > 0;)
    text += std::to_string(size.along.at(axis)) + (axis != 0 ? " x " : "");
  return text;
}

/// What the parameter wants, if that is not what it is given.
const char* unmet_want(const kernel_parameter& parameter, const launch_argument& given, bool grid_is_empty) {
  switch (parameter.takes) {
    case kernel_parameter::kind::buffer: return given.elements.from() ? nullptr : "takes vl::in, vl::out or vl::inout";
    case kernel_parameter::kind::local:
      return given.passed == launch_argument::kind::local ? nullptr : "takes vl::local";
    case kernel_parameter::kind::value:
      if (given.passed != launch_argument::kind::value) return "takes a value";
      return suits_scalar(parameter.type_name, type_of(given.value)) ? nullptr : "is given a value of another type";
    case kernel_parameter::kind::image: return unmet_by_image(parameter, given, grid_is_empty);
    case kernel_parameter::kind::sampler: return unmet_by_sampler(given);
    case kernel_parameter::kind::unknown: break;
  }
  return given.passed == launch_argument::kind::sampler ? unmet_by_sampler(given) : nullptr;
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

error built_kernel::check_arguments(std::span<const launch_argument> arguments, const device_facts& device,
                                    bool grid_is_empty) const {
  if (arguments.size() != signature.parameters.size()) {
    return {errc::invalid_argument, "it takes " + std::to_string(signature.parameters.size()) + " arguments, not " +
                                        std::to_string(arguments.size())};
  }
  count local_bytes = entry->local_bytes;
  for (std::size_t position = 0; position < arguments.size(); ++position) {
    const kernel_parameter& parameter = signature.parameters[position];
    const launch_argument& given = arguments[position];
    const bool is_local = given.passed == launch_argument::kind::local;
    const char* want =
        is_local && given.local_bytes == 0 ? "is given no elements" : unmet_want(parameter, given, grid_is_empty);
    if (want != nullptr) {
      return {errc::invalid_argument, "parameter " + std::to_string(position + 1) + " (" + parameter.type_name + " " +
                                          parameter.name + ") " + want};
    }
    if (is_local) local_bytes = local_bytes + given.local_bytes;
  }
  if (interpolates_integers(signature, arguments))
    return {errc::invalid_argument, "a linear sampler cannot read integers: pass an image of floats"};
  const std::size_t room = device.launchable_local_bytes;
  if (local_bytes.high() <= room) return {};
  return {errc::out_of_resources, "it needs " + describe_bytes(local_bytes.high()) +
                                      " of local memory, and the device has " + describe_bytes(room)};
}

result<nd_size> built_kernel::group_for(const nd_range& grid) const {
  const nd_size& work_items = grid.work_items;
  if (std::ranges::max(work_items.along) >= unbounded || product_of(work_items.along) >= unbounded)
    return error(errc::invalid_argument, "the grid is negative, or has 2^62 work-items or more");
  const nd_size& required = signature.required_group;
  nd_size group = grid.group;
  if (group.axes == 0 && required.axes != 0) group = {std::max(required.axes, work_items.axes), required.along};
  if (group.axes == 0) return group;

  const auto refusal = [&](errc code, const char* why, const std::string& other) {
    return error(code, "groups of " + spelt(group) + why + other);
  };
  if (group.axes != work_items.axes)
    return refusal(errc::invalid_argument, " do not have as many axes as a grid of ", spelt(work_items));
  if (required.axes != 0 && group.along != required.along)
    return refusal(errc::invalid_argument, " differ from its required size of ", spelt(required));
  if (required.axes == 0 && product_of(group.along) > entry->max_group)
    return refusal(errc::out_of_resources, " exceed its limit on this device of ", std::to_string(entry->max_group));
  if (!std::ranges::equal(group.along, signature.longest_group.along, std::less_equal()))
    return refusal(errc::out_of_resources, " exceed the device's longest sides of ", spelt(signature.longest_group));
  const auto divides = [](std::size_t side, std::size_t whole) { return side != 0 && whole % side == 0; };
  if (!std::ranges::equal(group.along, work_items.along, divides))
    return refusal(errc::invalid_argument, " do not divide a grid of ", spelt(work_items));
  return group;
}

}  // namespace volley::detail
