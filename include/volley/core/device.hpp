#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <volley/core/error.hpp>
#include <volley/detail/core/inside.hpp>

namespace volley {

/// An OpenCL device, or the reason why there is none.
class device {
 public:
  explicit device(cl_device_id id);

  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::string vendor() const;
  [[nodiscard]] bool is_gpu() const;
  [[nodiscard]] bool is_cpu() const;
  [[nodiscard]] std::size_t compute_units() const;
  [[nodiscard]] std::size_t global_memory_size() const;
  [[nodiscard]] std::size_t max_memory_alloc_size() const;

  [[nodiscard]] volley::error error() const { return error_; }
  [[nodiscard]] cl_device_id native() const { return id_; }

  friend bool operator==(const device& left, const device& right) { return left.id_ == right.id_; }

 private:
  friend struct detail::inside;
  explicit device(volley::error failure);

  cl_device_id id_ = nullptr;
  volley::error error_;
};

/// The available devices of every platform.
std::vector<device> devices();

/// The best GPU, else the best device. `VOLLEY_DEVICE` (`gpu`, `cpu` or part of a name) narrows the choice.
device default_device();

}  // namespace volley
