#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <span>

#include "memory/storage.hpp"

// The memory that work touches, and the one test of whether a write meets a read.
namespace volley::detail {

/// One kernel's or transfer's use of a storage.
struct access {
  storage_ptr memory;
  interval bytes;
  bool writes = false;
  coverage touched = coverage::dense;
  /// The host knows that every one of the bytes is touched.
  bool whole = false;
  /// The term that makes it. Null for a transfer, a cell, or a pointer in the user's OpenCL C.
  const node* element = nullptr;
  std::uint32_t element_bytes = 1;
  /// Which of a kernel's inputs, outputs and functions makes it.
  std::uint32_t port = 0;
};

/// Host ranges that were passed separately share no storage, so those are compared by address.
bool share_memory(const access& left, const access& right);

/// Whether one of the writes in `writers` meets one of the reads in `readers`, and `matters(write, read)`.
template <class Matters>
bool overlaps(std::span<const access> writers, std::span<const access> readers, Matters matters) {
  return std::ranges::any_of(writers, [&](const access& write) {
    return write.writes && std::ranges::any_of(readers, [&](const access& read) {
             return !read.writes && share_memory(write, read) && matters(write, read);
           });
  });
}

/// Whether storing to `out` may change what `in` loads.
bool overlaps(const sequence& in, const sequence& out);

/// Null entries are skipped.
using operand_list = std::initializer_list<const sequence*>;

inline const sequence* if_given(const std::optional<sequence>& given) { return given ? &*given : nullptr; }

}  // namespace volley::detail
