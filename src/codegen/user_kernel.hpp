#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <span>
#include <string>

#include <volley/detail/primitive/launch.hpp>

#include "memory/storage.hpp"
#include "runtime/kernel_signature.hpp"

namespace volley::detail {

/// A kernel of the user's, as one context has built it.
struct built_kernel {
  std::shared_ptr<driver_program> program;
  const driver_kernel* entry;
  kernel_signature signature;
  std::string name;

  /// Drivers take a number for a handle, or an `int` for a `float`, without a word.
  /// An image may only be empty if the grid is.
  [[nodiscard]] error check_arguments(std::span<const launch_argument> arguments, const device_facts& device,
                                      bool grid_is_empty) const;
  /// Checks the grid. The group has as many axes, or none if the driver is to choose.
  [[nodiscard]] result<nd_size> group_for(const nd_range& grid) const;
};

/// An argument, and how the kernel gets it.
struct routed_argument : launch_argument {
  [[nodiscard]] bool has_elements() const { return elements.from() && elements.size().high() != 0; }
  [[nodiscard]] bool is_written() const { return passed == kind::out || passed == kind::inout; }
  [[nodiscard]] bool has_working_image() const { return image && image->temporary; }

  /// Whether the range goes through scratch.
  bool is_copied = false;
  /// The size of its sub-buffer, or 0 if it has none.
  std::size_t part_bytes = 0;
  /// For an image parameter: the range's own image object, or a working one to which it is copied.
  storage_ptr image = {};
  cl_sampler sampler = nullptr;
};

/// The same error, or lack of one, told of a kernel of the user's.
error naming_kernel(const std::string& name, const error& why);

struct user_kernel {
  /// Builds it if this is the first time.
  result<std::shared_ptr<const built_kernel>> in(const driver_context_ptr& context);

  struct build {
    std::weak_ptr<driver_context> context;
    result<std::shared_ptr<const built_kernel>> outcome;
  };

  std::string source;
  std::string name;
  std::string options;
  std::mutex guard;
  std::list<build> builds;
};

}  // namespace volley::detail
