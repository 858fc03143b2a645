#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>

namespace volley::detail {

/// As `std::latch`. With GCC 12 on any system but Linux, that and `std::atomic::wait` can miss their wake-up.
class latch {
 public:
  explicit latch(std::ptrdiff_t count) : left_(count) {}

  void count_down() {
    const std::scoped_lock lock(guard_);
    if (--left_ == 0) opened_.notify_all();
  }

  void wait() {
    std::unique_lock lock(guard_);
    opened_.wait(lock, [&] { return left_ == 0; });
  }

  void arrive_and_wait() {
    count_down();
    wait();
  }

 private:
  std::mutex guard_;
  std::condition_variable opened_;
  std::ptrdiff_t left_;
};

}  // namespace volley::detail
