#include "staging/stand_ins.hpp"

#include <algorithm>
#include <array>

#include "staging/transfer.hpp"

namespace volley::detail {
namespace {

/// In elements.
constexpr std::size_t stand_in_alignment = 64;

/// A kernel either reads or writes an image object, and only whole pixels, which it finds in 32 bits.
bool kernels_take_image(const listing& found, const storage_ptr& memory) {
  // Half of the fewest arguments that OpenCL allows, since a kernel may have a range twice.
  constexpr std::array<std::ptrdiff_t, 2> most_uses{64, 4};
  if (memory->where() != place::device) return false;
  const image_layout& layout = *memory->memory()->image;
  // PoCL 3.1 misreads an image of halves.
  if (layout.bytes() >> 32U != 0 || (layout.is_float && layout.channel_bytes == 2)) return false;
  const bool writes = std::ranges::find(found.accesses(), memory, &access::memory)->writes;
  const auto differs = [&](const access& use) { return use.memory == memory && use.writes != writes; };
  const auto is_alike = [&](const access& use) { return !use.memory->is_buffer() && use.writes == writes; };
  return std::ranges::none_of(found.accesses(), differs) && !(writes && found.assigns_parts) &&
         (std::ranges::count_if(found.accesses(), is_alike) <= most_uses.at(writes ? 1 : 0));
}

}  // namespace

std::vector<stand_in> stand_ins_for(call_state& self, const listing& found) {
  std::vector<access> uses;
  std::ranges::copy_if(found.accesses(), std::back_inserter(uses), [&](const access& use) {
    return !use.memory->is_buffer() && !kernels_take_image(found, use.memory);
  });
  std::ranges::sort(uses, {}, [](const access& use) { return std::pair(use.memory.get(), use.bytes.begin); });

  std::vector<stand_in> all;
  for (const access& use : uses) {
    if (use.bytes.size() >= endless) {
      self.fail(
          {errc::invalid_argument, "the end of a host range is not known: pass the range in place of its iterator"});
    }
    // An image object is only copied whole.
    const interval bytes =
        use.memory->where() == place::device ? interval{0, use.memory->memory()->image->bytes()} : use.bytes;
    const bool is_new = all.empty() || all.back().original != use.memory || all.back().bytes.end < bytes.begin;
    if (is_new) {
      const std::size_t origin = bytes.begin - bytes.begin % (stand_in_alignment * use.element_bytes);
      all.push_back({use.memory, bytes, origin, false, {use.memory, {}, true}});
    }
    stand_in& entry = all.back();
    entry.bytes = entry.bytes.hull(bytes);
    // What is copied back must be either written or the same as it was.
    entry.needs_contents = !is_new || !use.writes || !use.whole || use.bytes != bytes;
    if (!use.writes) continue;
    entry.written.bytes = entry.written.bytes.hull(use.bytes);
    entry.written.touched = std::max(entry.written.touched, use.touched);
  }
  return all;
}

void ferry::move(const access& host, storage& device, std::size_t device_offset) {
  if (host.bytes.size() == 0 || call_.failure) return;
  const staged_transfer mover{call_.driver(), call_.context().staging, call_.last, call_.dependencies};
  call_.fail(host.writes ? mover.download(*host.memory, host.bytes, device, device_offset)
                         : mover.upload(device, device_offset, *host.memory, host.bytes));
  if (call_.last && host.memory->where() == place::borrowed && device.context()->device().shares_host_memory)
    call_.reads_borrowed = true;
}

void ferry::copy(const stand_in& pair, bool back) {
  const access moved = back ? pair.written : access{pair.original, pair.bytes};
  if (moved.bytes.size() == 0 || call_.failure) return;
  if (pair.original->where() == place::device) {
    block& image = *pair.original->memory();
    block& buffer = *pair.buffer->memory();
    const std::array<buffer_use, 2> uses{{{&image.order, back}, {&buffer.order, !back}}};
    call_.fail(
        call_.driver().copy_image(image.buffer.get(), *image.image, buffer.buffer.get(), back, {uses, &call_.last}));
  } else {
    move(moved, *pair.buffer, moved.bytes.begin - pair.origin);
  }
  if (back) call_.wrote(moved);
}

error ferry::run(outline& job, std::vector<stand_in> needed, const plan_body& body) {
  if (call_.failure) return {};
  for (stand_in& each : needed) {
    const result<storage_ptr> taken =
        each.original->where() == place::device ? ferry::take(each.buffer_bytes()) : take(each.buffer_bytes());
    if (!taken) return taken.error();
    each.buffer = *taken;
  }
  for (const stand_in& each : needed) {
    if (each.needs_contents) copy(each, false);
  }
  if (error shortage = try_run(call_, job, needed, body)) return shortage;
  for (const stand_in& each : needed) copy(each, true);
  return {};
}

}  // namespace volley::detail
