#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "codegen/listing.hpp"
#include "core/call_state.hpp"
#include "plan/planner.hpp"

namespace volley::detail {

/// Device memory that stands in for part of a host storage, from byte `origin` on.
struct mirror {
  storage_ptr host;
  storage_ptr device;
  std::size_t origin;
  std::size_t first_used;
};

/// A buffer that stands in for an OpenCL image.
struct image_copy {
  storage_ptr image;
  storage_ptr buffer;
};

struct bound_program : recycled<bound_program, 8> {
  boost::container::small_vector<term, 12> terms;  ///< What `found` points into.
  listing found;
  const cached_program* cached = nullptr;
  std::size_t group = 0;
  family kernels = family::portable;
};

/// A launch, or the clearing of `more[0]` if there is no program.
struct step {
  program built;
  const driver_kernel* kernel = nullptr;
  std::size_t groups = 0;
  bool stores = false;
  boost::container::small_vector<argument, 4> more;
  std::function<void(plan&)> settle = {};  ///< See `plan::unsettled`.
};

/// Why an attempt cannot go on.
enum class setback : std::uint8_t {
  none,
  declined,
  resources,  ///< A smaller shape or another family may do.
  exhausted,  ///< None of them did.
  memory,
  fatal,  ///< No other strategy would do better.
};

/// One try of one strategy.
struct attempt {
  family kernels = family::portable;
  std::size_t shrink = 0;
  std::size_t spare_cap = pool::no_limit;
  std::size_t depth = 0;
  // What the body has asked for, and so what is worth varying.
  bool shaped = false;
  bool built = false;
  std::size_t spare_told = 0;
  // The steps from `first_step` on are the attempt's, and those of the last two numbers are a restartable choice's.
  bool restartable = false;
  std::size_t first_step = 0;
  std::size_t restartable_begin = 0;
  std::size_t restartable_end = 0;

  [[nodiscard]] bool restarts(std::size_t end) const {
    return restartable || (restartable_begin == first_step && restartable_end == end);
  }
};

struct plan_state {
  struct holding {
    storage_ptr memory;
    std::size_t depth;  ///< Of the attempt that has it, or `free`.
  };
  static constexpr std::size_t free = pool::no_limit;

  plan_state(call_state& owner, std::span<const mirror> stand_ins) : call(owner), mirrors(stand_ins) {}

  void set_back(setback kind, error reason);
  /// Drops the steps from `first` on.
  void forget_steps(std::size_t first);
  [[nodiscard]] std::size_t scratch_bytes() const;
  storage_ptr take(std::size_t bytes, purpose use);
  void add_launch(const program& built, const char* name, std::size_t groups, std::initializer_list<argument> more,
                  bool stores);

  call_state& call;
  std::span<const mirror> mirrors;
  /// The most scratch to plan for.
  std::size_t budget = pool::no_limit;
  /// The scratch that the plan would have had with the last block that it was refused.
  std::size_t refused_bytes = pool::no_limit;
  bool heed_refusals = true;

  attempt current;
  setback trouble = setback::none;
  error why;
  boost::container::small_vector<step, 4> steps;
  boost::container::small_vector<holding, 4> held;
  std::vector<image_copy> images;
  choices report;
};

}  // namespace volley::detail
