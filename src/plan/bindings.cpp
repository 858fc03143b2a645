#include "plan/bindings.hpp"

#include <algorithm>

namespace volley::detail {
namespace {

/// Kernels move at most this many elements at once, so a plan stays aligned when its buffers' bases move by as many.
constexpr std::uint64_t base_unit = 16;
constexpr std::uint64_t nothing_bound = ~std::uint64_t{0};

}  // namespace

bool same_constant(const node& left, const node& right) {
  return left.of == right.of && left.number == right.number && left.bytes == right.bytes;
}

[[gnu::flatten]] bindings::bindings(outline& job, std::span<const stand_in> stand_ins) : stand_ins_(stand_ins) {
  if (job.job_size() != nullptr) size = job.job_size()->low();
  for (const node* leaf : job.found.leaves()) add_to_key(job, *leaf);
  const std::span<const access> accesses = job.found.accesses();
  for (const access& use : accesses) {
    if (use.offset) add_to_key(job, locate(use.memory, use.bytes, *use.offset, use.element_bytes), use.element_bytes);
    if (!use.writes) continue;
    // Offsets do not tell what overlaps, since the sizes of a class differ.
    for (const access& read : accesses) {
      if (read.memory == use.memory && !read.writes) job.number(share_memory(use, read) ? 1 : 0);
    }
  }
  for (const storage_ptr& each : job.objects) job.number(index_of(each));
  is_outlined_ = true;
}

void bindings::add_to_key(outline& job, const node& leaf) {
  if (leaf.kind == op::constant) {
    return leaf.is_setting ? job.found.key.add(leaf.number) : constants.push_back(&leaf);
  }
  job.number(leaf.cell ? buffer_of(leaf.cell) : nothing_bound);
  if (leaf.kind == op::count) {
    const bool is_size = !leaf.cell && job.is_job_size(leaf.number);
    job.number(is_size ? 1 : 0).number(is_size ? 0 : leaf.number);
  } else if (leaf.kind == op::pointer && leaf.memory) {
    const location at = location_of(leaf);
    add_to_key(job, at, leaf.of->size);
    if (const auto& image = buffers[at.buffer].memory->memory()->image) job.number(nothing_bound - image->axes());
  } else if (leaf.kind == op::pointer) {
    job.number(nothing_bound).number(leaf.number);
  }
}

void bindings::add_to_key(outline& job, const location& at, std::size_t element_bytes) {
  job.number(at.buffer).number(at.offset);
  // Elements of two sizes would not move together.
  if (buffers[at.buffer].element_bytes != element_bytes) job.number(buffers[at.buffer].base);
}

void bindings::add_exact_sizes(outline& job) {
  if (job.job_size() != nullptr) job.number(job.job_size()->low()).number(job.job_size()->high());
  for (const access& use : job.found.accesses()) {
    const stand_in* other = stand_in_for(use.memory, use.bytes);
    const buffer& bound = buffers[buffer_of(use.memory, use.bytes)];
    job.number(use.bytes.begin - (other != nullptr ? other->origin : 0) - bound.base * bound.element_bytes);
    job.number(use.bytes.size());
  }
}

const stand_in* bindings::stand_in_for(const storage_ptr& memory, const interval& bytes) const {
  const stand_in* found = nullptr;
  for (const stand_in& each : stand_ins_) {
    if (each.original == memory && (found == nullptr || each.bytes.begin <= bytes.begin)) found = &each;
  }
  return found;
}

std::uint32_t bindings::buffer_of(const storage_ptr& memory, const interval& bytes) {
  const stand_in* other = stand_in_for(memory, bytes);
  return index_of(other != nullptr ? other->buffer : memory);
}

std::uint32_t bindings::index_of(const storage_ptr& memory) {
  std::uint32_t index = 0;
  for (const buffer& each : buffers) {
    if (each.memory == memory.get()) return index;
    ++index;
  }
  buffers.push_back({memory.get()});
  if (is_outlined_) added_.emplace_back(memory, nullptr);
  return index;
}

bindings::location bindings::locate(const storage_ptr& memory, const interval& reach, std::uint64_t position,
                                    std::size_t element_bytes) {
  const stand_in* other = stand_in_for(memory, reach);
  if (other != nullptr) position -= other->origin / element_bytes;
  const std::uint32_t index = index_of(other != nullptr ? other->buffer : memory);
  buffer& bound = buffers[index];
  if (bound.element_bytes == 0) bound = {bound.memory, position - position % base_unit, element_bytes};
  return {index, position - bound.base};
}

std::uint32_t bindings::constant_like(const node& leaf) {
  const auto same = std::ranges::find_if(constants, [&](const node* each) { return same_constant(*each, leaf); });
  const auto index = static_cast<std::uint32_t>(same - constants.begin());
  if (index == constants.size()) constants.push_back(added_.emplace_back(nullptr, &leaf).second.get());
  return index;
}

}  // namespace volley::detail
