#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <span>
#include <string>

#include <volley/detail/primitive/launch.hpp>

#include "runtime/kernel_signature.hpp"

namespace volley::detail {

/// A kernel of the user's, as one context has built it.
struct built_kernel {
  std::shared_ptr<driver_program> program;
  const driver_kernel* entry;
  kernel_signature signature;
  std::string name;

  /// Drivers take a number for a handle, or an `int` for a `float`, without a word.
  [[nodiscard]] error check_arguments(std::span<const launch_argument> arguments, const device_facts& device) const;
  [[nodiscard]] error check_grid(std::size_t work_items, std::size_t group) const;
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
