#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "plan/outline.hpp"

namespace volley::detail {

/// A buffer that kernels use in place of a stretch of the host's memory, or of an image object that they cannot use.
struct stand_in {
  storage_ptr original;
  interval bytes;
  /// The byte of the original at which the buffer starts, so that it is aligned as the kernels expect.
  std::size_t origin;
  /// False if the job only overwrites it.
  bool needs_contents;
  access written;
  storage_ptr buffer = {};

  [[nodiscard]] std::size_t buffer_bytes() const { return bytes.end - origin; }
};

/// The buffers and numbers with which a plan is run: a flat table, to which the plan refers by position.
class bindings {
 public:
  struct buffer {
    storage* memory;
    /// The element from which the plan's offsets count, and its size. That is 0 until a pointer has been bound.
    std::uint64_t base = 0;
    std::size_t element_bytes = 0;
  };

  /// Where a leaf points.
  struct location {
    std::uint32_t buffer;
    std::uint64_t offset;  ///< From the buffer's base, modulo 2^64.
  };

  /// Binds the leaves of a job, which must outlive this, and adds to its key how they relate: which share a buffer,
  /// where they lie in it, and which overlap. The stand-ins of one storage are in ascending order.
  bindings(outline& job, std::span<const stand_in> stand_ins);

  /// Adds to the key what sets the job apart from the others of its size class.
  void add_exact_sizes(outline& job);

  // These three add what they do not find, which a function that gives other terms at each trace can bring about.
  std::uint32_t buffer_of(const storage_ptr& memory, const interval& bytes = {});
  location location_of(const node& pointer) {
    return locate(pointer.memory, pointer.reach, pointer.number, pointer.of->size);
  }
  /// The first with the same value.
  std::uint32_t constant_like(const node& leaf);

  /// Whether kernels get that memory itself.
  [[nodiscard]] bool is_direct(const storage_ptr& memory) const { return stand_in_for(memory, {}) == nullptr; }

  /// Whether nothing has been added since the job was bound.
  [[nodiscard]] bool is_as_outlined() const { return added_.empty(); }

  boost::container::small_vector<buffer, 6> buffers;
  boost::container::small_vector<const node*, 6> constants;
  /// The job's size, if that is known.
  std::uint64_t size = 0;

 private:
  [[nodiscard]] const stand_in* stand_in_for(const storage_ptr& memory, const interval& bytes) const;
  std::uint32_t index_of(const storage_ptr& memory);
  location locate(const storage_ptr& memory, const interval& reach, std::uint64_t position, std::size_t element_bytes);
  void add_to_key(outline& job, const node& leaf);
  void add_to_key(outline& job, const location& at, std::size_t element_bytes);

  std::span<const stand_in> stand_ins_;
  bool is_outlined_ = false;
  /// Keeps alive what the job does not.
  std::vector<std::pair<storage_ptr, term>> added_;
};

bool same_constant(const node& left, const node& right);

}  // namespace volley::detail
