#include "staging/image_objects.hpp"

#include <algorithm>
#include <array>

namespace volley::detail {

namespace {

template <class Test>
bool any_access(const plan_state& state, const storage_ptr& image, Test test) {
  return std::ranges::any_of(state.steps, [&](const step& each) {
    return each.built && std::ranges::any_of(each.built->found.accesses,
                                             [&](const access& use) { return use.memory == image && test(use); });
  });
}

error copy(const plan_state& state, const image_copy& pair, bool to_image) {
  block& image = *pair.image->memory();
  block& buffer = *pair.buffer->memory();
  const std::array<buffer_use, 2> uses{{{&image.order, to_image}, {&buffer.order, !to_image}}};
  return state.call.driver().copy_image(image.buffer.get(), *image.image, buffer.buffer.get(), to_image,
                                        {uses, &state.call.last});
}

}  // namespace

void reserve_stand_in(plan_state& state, const storage_ptr& memory) {
  if (memory->memory() == nullptr || !memory->memory()->image) return;
  if (std::ranges::find(state.images, memory, &image_copy::image) != state.images.end()) return;
  const result<storage_ptr> taken = state.call.allocate(memory->memory()->image->bytes(), purpose::data);
  taken ? state.images.push_back({memory, *taken}) : state.set_back(setback::memory, taken.error());
}

const storage& working_copy(const plan_state& state, const storage& memory) {
  for (const image_copy& pair : state.images) {
    if (pair.image.get() == &memory) return *pair.buffer;
  }
  return memory;
}

error load_images(const plan_state& state) {
  for (const image_copy& pair : state.images) {
    const std::size_t bytes = pair.image->memory()->image->bytes();
    const auto needs_contents = [&](const access& use) {
      return !use.writes || !use.whole || use.bytes.size() < bytes;
    };
    if (error failure = any_access(state, pair.image, needs_contents) ? copy(state, pair, false) : error())
      return failure;
  }
  return {};
}

error store_images(const plan_state& state) {
  for (const image_copy& pair : state.images) {
    const auto writes = [](const access& use) { return use.writes; };
    if (error failure = any_access(state, pair.image, writes) ? copy(state, pair, true) : error()) return failure;
  }
  return {};
}

}  // namespace volley::detail
