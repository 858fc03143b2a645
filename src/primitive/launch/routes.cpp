#include "primitive/launch/routes.hpp"

#include <algorithm>

#include "core/image.hpp"
#include "ir/listing.hpp"
#include "ir/tensor.hpp"

namespace volley::detail {
namespace {

using argument_list = std::span<routed_argument>;

/// The bytes of a device vector that a pointer argument covers, if the host knows where they start.
std::optional<access> stretch_of(const routed_argument& argument) {
  if (!argument.has_elements() || argument.image) return std::nullopt;
  const sequence& range = argument.elements;
  const array_backing* array = range.array();
  if (array == nullptr || !range.offset().known() || !array->memory()->is_buffer()) return std::nullopt;
  const auto [first, end] = array->reach(range.part());
  return access(array->memory(), {first * range.element().size, end * range.element().size}, argument.is_written());
}

/// OpenCL leaves it undefined to use overlapping sub-buffers, or a buffer and its sub-buffer, if either is written. So
/// beside a part, the ranges that start the buffer share a sub-buffer too.
void pass_parts(argument_list arguments, routed_argument& candidate, std::size_t alignment) {
  const std::optional<access> own = stretch_of(candidate);
  if (!own || own->bytes.begin == 0 || own->bytes.size() == 0 || alignment == 0 || own->bytes.begin % alignment != 0)
    return;
  const auto conflicts = [&](const access& other) {
    return share_memory(*own, other) && (own->writes || other.writes);
  };
  access start(own->memory, {});
  std::vector<routed_argument*> starters;
  for (routed_argument& each : arguments) {
    const std::optional<access> other = &each != &candidate ? stretch_of(each) : std::nullopt;
    if (!other || other->memory != own->memory) continue;
    if (conflicts(*other)) return;
    if (other->bytes.begin != 0) continue;
    start.bytes.end = std::max(start.bytes.end, other->bytes.end);
    start.writes = start.writes || other->writes;
    starters.push_back(&each);
  }
  if (conflicts(start)) return;
  candidate.is_copied = false;
  candidate.part_bytes = own->bytes.size();
  for (routed_argument* each : starters) each->part_bytes = start.bytes.end;
}

/// A host range that shares its memory with another argument has a copy of its own, as it would if they had been passed
/// separately.
bool starts_own_buffer(argument_list arguments, const sequence& range) {
  if (range.array() == nullptr || range.offset().high() != 0) return false;
  return !range.from()->origin().on_host ||
         std::ranges::count_if(arguments, [&](const routed_argument& other) {
           return other.elements.from() && !are_distinct(*other.elements.from(), *range.from());
         }) == 1;
}

bool touches(const sequence& range, const storage_ptr& memory) {
  listing found;
  found.add_loads(range);
  return std::ranges::count(found.accesses(), memory, &access::memory) != 0;
}

/// OpenCL lets a kernel have an image twice only to read it.
bool may_pass_itself(argument_list arguments, const routed_argument& candidate) {
  return std::ranges::all_of(arguments, [&](const routed_argument& other) {
    if (&other == &candidate || !other.has_elements() || !touches(other.elements, candidate.image)) return true;
    return other.image == candidate.image && !other.is_written() && !candidate.is_written();
  });
}

void take_working_image(call_state& self, routed_argument& argument) {
  const image_layout layout = image_layout_of(argument.elements.element(), tensor_of(argument.elements).extents());
  const pool_ptr& memory = self.context().memory;
  result<block_ptr> taken = memory->take_scratch_image(layout, self.driver().id());
  if (!taken) return self.fail(taken.error());
  argument.image = std::make_shared<storage>(memory, memory->context(), *std::move(taken));
  argument.image->temporary = true;
  self.temporary_bytes += layout.bytes();
}

}  // namespace

void choose_routes(call_state& self, const kernel_signature& signature, argument_list arguments) {
  const auto takes_image = [&](std::size_t position) {
    return signature.parameters[position].takes == kernel_parameter::kind::image;
  };
  for (std::size_t position = 0; position < arguments.size(); ++position) {
    if (takes_image(position)) arguments[position].image = whole_image_object(arguments[position].elements);
  }
  driver_context& driver = *self.context().driver;
  for (std::size_t position = 0; position < arguments.size() && !self.failure; ++position) {
    routed_argument& each = arguments[position];
    if (each.passed == launch_argument::kind::sampler) {
      const result<cl_sampler> made = driver.sampler(each.interpolates, each.edges == border_mode::constant);
      self.fail(made.error());
      each.sampler = made.value_or(nullptr);
    } else if (each.has_elements() && !(each.image && may_pass_itself(arguments, each))) {
      each.is_copied = !starts_own_buffer(arguments, each.elements);
      if (takes_image(position)) take_working_image(self, each);
    }
  }
  if (self.failure) return;
  for (routed_argument& each : arguments) pass_parts(arguments, each, driver.device().sub_buffer_alignment);
}

}  // namespace volley::detail
