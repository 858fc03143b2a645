#pragma once

#include <cstdint>
#include <optional>

#include "plan/planner.hpp"

namespace volley::detail {

struct set_job {
  std::uint32_t keeps;  ///< A `set_kind`.
  sequence first;
  sequence second;  ///< Of the same element type.
  binary less;
  std::size_t most;             ///< No more elements than these are kept.
  std::optional<sequence> out;  ///< Without it they are only counted.
  sequence total;               ///< One element, which gets their number.
};

void describe(outline& to, const set_job& job);
void plan_set_operation(planner& steps, const set_job& job);

}  // namespace volley::detail
