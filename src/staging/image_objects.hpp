#pragma once

#include "plan/planner_state.hpp"

// Kernels only address buffers. For the length of a plan, a buffer stands in for each OpenCL image that it touches.
namespace volley::detail {

/// Does nothing unless `memory` is an image that has no stand-in yet.
void reserve_stand_in(plan_state& state, const storage_ptr& memory);
/// What a launch gets in place of `memory`.
const storage& working_copy(const plan_state& state, const storage& memory);

/// Before the plan's launches: fills the stand-ins, except those that the plan only overwrites.
error load_images(const plan_state& state);
/// After them: copies back those that were written.
error store_images(const plan_state& state);

}  // namespace volley::detail
