#include "core/image.hpp"

#include <algorithm>

#include <volley/detail/core/pixels.hpp>
#include <volley/detail/primitive/map.hpp>

#include "core/adoption.hpp"
#include "core/call_state.hpp"
#include "core/construction.hpp"
#include "ir/node.hpp"
#include "ir/tensor.hpp"

namespace volley::detail {

namespace {

sequence empty_pixels(const type& pixel, std::size_t rank, lineage origin) {
  const sequence none = array_over(pixel, nullptr, 0, std::move(origin));
  return tensor::packed(none, per_axis<std::size_t>(rank, 0)).elements();
}

storage_ptr storage_of(const sequence& pixels) {
  return tensor_of(pixels).memory.load(parameter(index_type()))->operands[0]->memory;
}

/// A flat range of the right size is fine too.
error mismatch(const sequence& contents, number_list extents) {
  const tensor given = tensor_of(contents);
  const bool fits = given.rank() == 1 ? contents.size().known() && given.size() == product_of(extents)
                                      : std::ranges::equal(given.extents(), extents);
  if (fits) return {};
  return {errc::invalid_argument, "an image of " + describe_shape(extents) + " cannot be made from a range of " +
                                      describe_shape(given.extents())};
}

/// Null if the device cannot provide it.
storage_ptr image_object(call_state& self, const type& pixel, number_list extents) {
  const image_layout layout = image_layout_of(pixel, extents);
  const pool_ptr& memory = self.context().memory;
  // A call in place works on a buffer that stands in for the image, so there must be room for both.
  result<block_ptr> taken = layout.bytes() <= memory->spare_bytes() / 2
                                ? memory->take_image(layout)
                                : error(errc::out_of_memory, "there is no room for both it and a working copy");
  if (taken) return std::make_shared<storage>(memory, memory->context(), *std::move(taken));
  self.log("a buffer, not an image object: " + taken.error().message());
  return nullptr;
}

/// Not a plain array, so that nothing but a kernel's launch takes the image for a buffer.
sequence through_kernels(const sequence& array) {
  return lazy(
      array.element(), array.size(), array.origin(),
      [array](const window& part, const term& index) { return array.load(part, index); },
      [array](const window& part, const term& index, const term& value) { return array.store(part, index, value); });
}

sequence allocate_pixels(call& self, const type& pixel, number_list extents, bool as_image_object) {
  call_state& state = self.state();
  const std::size_t size = product_of(extents);
  if (std::ranges::max(extents) >= unbounded)
    self.fail({errc::invalid_argument, "an image cannot be " + describe_shape(extents)});
  storage_ptr memory;
  if (size != 0 && !self.failed()) {
    if (as_image_object && size < unbounded / pixel.size) memory = image_object(state, pixel, extents);
    const result<storage_ptr> taken =
        memory ? memory : state.allocate_visible((count(size) * pixel.size).high(), purpose::data);
    self.fail(taken.error());
    memory = taken.value_or(nullptr);
  }
  const sequence array = array_over(pixel, memory, size, {.queue = state.queue});
  return tensor::packed(memory && memory->memory()->image ? through_kernels(array) : array, extents).elements();
}

}  // namespace

image_layout image_layout_of(const type& pixel, number_list extents) {
  const type& lane = pixel.kind == type_kind::vector ? *pixel.lane : pixel;
  return {.channels = pixel.size / lane.size,
          .channel_bytes = lane.is_scalar() ? lane.size : 0,
          .is_float = lane.kind == type_kind::floating,
          .is_signed = lane.kind == type_kind::signed_integer,
          .width = extents.back(),
          .height = extents[extents.size() - 2],
          .depth = extents.size() == 3 ? extents[0] : 0};
}

storage_ptr whole_image_object(const sequence& pixels) {
  const tensor view = tensor_of(pixels);
  const term position = parameter(index_type());
  const term loaded = view.memory.load(position);
  if (!view.is_contiguous() || loaded->kind != op::element || loaded->operands[1] != position) return nullptr;
  const storage_ptr& memory = loaded->operands[0]->memory;
  const bool is_whole = memory && memory->where() == place::device &&
                        memory->memory()->image == image_layout_of(pixels.element(), view.extents());
  return is_whole ? memory : nullptr;
}

sequence make_pixels(const char* name, const type& pixel, number_list extents, const sequence* contents,
                     bool as_image_object, queue_ptr queue) {
  call self(name, queue || contents == nullptr ? std::move(queue) : contents->origin().queue);
  if (contents != nullptr) {
    self.depend_on(contents->dependency());
    self.fail(mismatch(*contents, extents));
  }
  const sequence made = allocate_pixels(self, pixel, extents, as_image_object);
  if (!self.failed()) map(self, contents != nullptr ? *contents : repeated(zero_of(pixel), made.size()), made);
  lineage origin = finish_construction(self);
  return origin.dependency ? empty_pixels(pixel, extents.size(), std::move(origin)) : made;
}

sequence no_pixels(const sequence& former) {
  return empty_pixels(former.element(), rank_of(former), {.queue = former.origin().queue});
}

bool is_image_object(const sequence& pixels) {
  const storage_ptr memory = storage_of(pixels);
  return memory != nullptr && memory->memory()->image;
}

cl_mem handle_of(const sequence& pixels) {
  const storage_ptr memory = storage_of(pixels);
  if (memory && memory->chain() == 0 && !memory->memory()->image) disclose(memory);
  return memory != nullptr ? memory->buffer() : nullptr;
}

error pixels_failure(const sequence& pixels) {
  const storage_ptr memory = storage_of(pixels);
  return memory != nullptr ? memory->failures.failure() : failure_of(pixels);
}

void clear_pixels_failure(sequence& pixels) {
  if (failure_of(pixels)) pixels = no_pixels(pixels);
  if (const storage_ptr memory = storage_of(pixels)) memory->failures.clear();
}

}  // namespace volley::detail
