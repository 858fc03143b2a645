#pragma once

#include <span>

#include "plan/tuning.hpp"

namespace volley::detail {

/// The rows of every primitive, for tools and tests.
std::span<const tuning> tuning_table();

}  // namespace volley::detail
