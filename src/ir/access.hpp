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
  access(storage_ptr of, interval part, bool is_write = false, coverage density = coverage::dense,
         bool is_whole = false, std::uint32_t element_size = 1, std::uint32_t by_port = 0)
      : memory(std::move(of)),
        bytes(part),
        writes(is_write),
        touched(density),
        whole(is_whole),
        element_bytes(element_size),
        port(by_port) {}

  storage_ptr memory;
  interval bytes;
  bool writes;
  coverage touched;
  /// The host knows that every one of the bytes is touched.
  bool whole;
  std::uint32_t element_bytes;
  /// Which of a kernel's inputs, outputs and functions makes it.
  std::uint32_t port;
  /// The term that loads or stores the element, if there is one.
  const node* element = nullptr;
  /// In place of that, for a plain array: the position of its first element.
  std::optional<std::uint64_t> offset;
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
