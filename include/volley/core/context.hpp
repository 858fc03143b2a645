#pragma once

#include <cstddef>
#include <memory>

#include <volley/core/device.hpp>
#include <volley/core/memory_stats.hpp>

namespace volley {

namespace detail {
struct context_state;
}  // namespace detail

/// An OpenCL context on one device, with its memory pool and its kernels. Copies share it, also between threads.
class context {
 public:
  explicit context(const volley::device& on);
  // Moving copies, so that no context is ever empty.
  context(const context&) = default;
  context& operator=(const context&) = default;
  ~context() = default;

  [[nodiscard]] volley::device device() const;
  [[nodiscard]] volley::error error() const;
  [[nodiscard]] cl_context native() const;

  /// Caps the device memory that the library allocates here. What is already in use stays.
  void set_memory_limit(std::size_t bytes) const;
  [[nodiscard]] volley::memory_stats memory_stats() const;

  friend bool operator==(const context&, const context&) = default;

 private:
  friend struct detail::inside;
  explicit context(std::shared_ptr<detail::context_state> state) : state_(std::move(state)) {}

  std::shared_ptr<detail::context_state> state_;
};

}  // namespace volley
