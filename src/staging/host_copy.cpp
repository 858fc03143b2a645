#include "staging/host_copy.hpp"

#include <volley/detail/core/operation.hpp>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <memory>
#include <thread>

#include "runtime/background.hpp"
#include "runtime/latch.hpp"

namespace volley::detail {

namespace {

constexpr std::size_t piece_bytes = std::size_t{512} << 10;
/// More would only share the same memory bandwidth.
constexpr std::size_t most_threads = 8;

/// Calls `work(first, bytes)` for pieces that make up `bytes`, or once for all.
void share_out(std::size_t bytes, const auto& work) {
  // Half the cores, since copies run in both directions at once.
  static const std::size_t threads = std::min<std::size_t>(std::thread::hardware_concurrency() / 2, most_threads);
  const std::size_t pieces = (bytes + piece_bytes - 1) / piece_bytes;
  const std::size_t copiers = std::min(threads, pieces / 2);
  if (copiers < 2) return work(0, bytes);

  struct progress {
    explicit progress(std::size_t all) : left(static_cast<std::ptrdiff_t>(all)) {}

    std::atomic<std::size_t> next = 0;
    latch left;
  };
  // A helper that starts late finds nothing to take, so the copy never waits for a thread to become free.
  const auto shared = std::make_shared<progress>(pieces);
  const auto copy_pieces = [=] {
    for (std::size_t piece = shared->next++; piece < pieces; piece = shared->next++) {
      const std::size_t at = piece * piece_bytes;
      work(at, std::min(piece_bytes, bytes - at));
      shared->left.count_down();
    }
  };
  for (std::size_t helper = 1; helper < copiers; ++helper) background::post(copy_pieces);
  copy_pieces();
  shared->left.wait();
}

}  // namespace

void copy_in_parallel(std::byte* to, const std::byte* from, std::size_t bytes) {
  share_out(bytes, [=](std::size_t first, std::size_t length) { std::memcpy(to + first, from + first, length); });
}

void touch_pages(void* fresh, std::size_t bytes) {
  constexpr std::size_t page_bytes = 4096;
  share_out(bytes, [=](std::size_t first, std::size_t length) {
    for (std::size_t at = first; at < first + length; at += page_bytes) static_cast<volatile char*>(fresh)[at] = 0;
  });
}

}  // namespace volley::detail
