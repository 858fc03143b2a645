// Two ways to be short of memory: the library is told, or it is not.
#pragma once

#include <volley/core/opencl.hpp>

#include <algorithm>
#include <cstddef>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "support/check.hpp"
#include "support/interposer.hpp"

namespace volley::test {

inline constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();

/// While it lives, a queue's context has only so much memory beyond what is in use.
class spare_memory {
 public:
  explicit spare_memory(std::size_t bytes, const command_queue& queue = default_queue()) : context_(queue.context()) {
    static_cast<void>(queue.finish());
    context_.set_memory_limit(context_.memory_stats().in_use + bytes);
  }
  spare_memory(const spare_memory&) = delete;
  spare_memory& operator=(const spare_memory&) = delete;
  ~spare_memory() { context_.set_memory_limit(no_limit); }

 private:
  context context_;
};

/// Runs `call` with `bytes` to spare, and gives the strategy that it fell back to.
template <class Call>
std::string strategy_within(std::size_t bytes, Call call) {
  const spare_memory limit(bytes);
  const auto done = call();
  EXPECT_OK(done);
  EXPECT_TRUE(done.report().fell_back);
  EXPECT_LE(done.report().scratch_bytes, bytes);
  return done.report().strategy;
}

/// Frees a context's idle blocks, so that the next call has to ask the driver.
inline void empty_pool(const context& owner) {
  owner.set_memory_limit(0);
  owner.set_memory_limit(no_limit);
}

/// Keeps count of the buffers made during its life. With a `room`, the driver refuses device memory beyond that, as if
/// another program held the rest.
class buffer_ledger {
 public:
  /// Buffers in host memory take no room unless the device is a CPU.
  explicit buffer_ledger(std::size_t room = no_limit, bool on_cpu = true)
      : create_([live = live_, room, on_cpu](const auto& next, cl_context context, cl_mem_flags flags,
                                             std::size_t bytes, void* host, cl_int* status) -> cl_mem {
          const std::scoped_lock lock(live->guard);
          std::size_t in_use = 0;
          for (const auto& each : live->bytes) in_use += each.second;
          const std::size_t taken = on_cpu || (flags & CL_MEM_ALLOC_HOST_PTR) == 0 ? bytes : 0;
          *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
          cl_mem buffer = taken <= room - in_use ? next(context, flags, bytes, host, status) : nullptr;
          if (buffer != nullptr) live->bytes[buffer] = taken;
          if (buffer != nullptr) live->peak = std::max(live->peak, in_use + taken);
          return buffer;
        }),
        release_([live = live_](const auto& next, cl_mem buffer) {
          const std::scoped_lock lock(live->guard);
          live->bytes.erase(buffer);
          return next(buffer);
        }) {}

  [[nodiscard]] std::size_t live_buffers() const {
    const std::scoped_lock lock(live_->guard);
    return live_->bytes.size();
  }

  [[nodiscard]] std::size_t peak_bytes() const {
    const std::scoped_lock lock(live_->guard);
    return live_->peak;
  }

 private:
  struct buffers {
    std::mutex guard;
    std::map<cl_mem, std::size_t> bytes;
    std::size_t peak = 0;
  };

  std::shared_ptr<buffers> live_ = std::make_shared<buffers>();
  hook<clCreateBuffer> create_;
  hook<clReleaseMemObject> release_;
};

}  // namespace volley::test
