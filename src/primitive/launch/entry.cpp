#include <algorithm>
#include <vector>
#include <volley/detail/primitive/launch.hpp>

#include "codegen/user_kernel.hpp"
#include "primitive/map/map.hpp"
#include "primitive/sizes.hpp"
#include "staging/run.hpp"

namespace volley::detail {
namespace {

struct launch_job {
  std::shared_ptr<const built_kernel> kernel;
  std::size_t work_items;
  std::size_t group;
  std::vector<launch_argument> arguments;
};

/// OpenCL cannot pass a pointer to the inside of a buffer. A host range that shares its memory with another argument
/// has a copy of its own too, as it would if they had been passed separately.
bool needs_copy(const launch_job& job, const sequence& range) {
  if (range.size().high() == 0) return false;
  if (range.array() == nullptr || range.offset().high() != 0) return true;
  return range.from()->origin().on_host && std::ranges::count_if(job.arguments, [&](const launch_argument& other) {
                                             return other.elements.from() &&
                                                    !are_distinct(*other.elements.from(), *range.from());
                                           }) > 1;
}

void describe(outline& to, const launch_job& job) {
  const auto& [kernel, work_items, group, arguments] = job;
  // A plan holds its kernel, so no other can have that address.
  to.number(reinterpret_cast<std::uintptr_t>(kernel.get())).number(work_items).number(group);
  for (const auto& [passed, elements, value, local_bytes] : arguments) {
    to.number(static_cast<std::uint64_t>(passed)).value(value).number(local_bytes);
    if (!elements.from() || (elements.size().high() == 0 && !to.freezes)) continue;
    to.number(needs_copy(job, elements) ? 1 : 0);
    if (passed != launch_argument::kind::out) to.reads(elements);
    if (passed != launch_argument::kind::in) to.may_write(elements);
  }
}

void launch_on_copies(planner& steps, const launch_job& job) {
  std::vector<launch_argument> passed = job.arguments;
  std::vector<map_job> returns;
  for (launch_argument& each : passed) {
    if (!each.elements.from() || !needs_copy(job, each.elements)) continue;
    // Also an output, since what the kernel leaves alone must stay as it is.
    const map_job there{each.elements, steps.scratch(each.elements.element(), each.elements.size())};
    plan_map(steps, there);
    each.elements = there.out;
    if (each.passed != launch_argument::kind::in) returns.push_back({there.out, there.in});
  }
  steps.launch(job.kernel, job.work_items, job.group, passed);
  for (const map_job& back : returns) plan_map(steps, back);
}

void plan_launch(planner& steps, const launch_job& job) {
  steps.choose({{"user's kernel", [&](planner& inner) { launch_on_copies(inner, job); }}});
}

}  // namespace

void launch(call& self, user_kernel& code, std::size_t work_items, std::size_t group,
            std::span<const launch_argument> arguments) {
  call_state& state = self.state();
  for (const launch_argument& each : arguments) {
    if (each.elements.from()) is_idle(self, each.elements);
  }
  const result<std::shared_ptr<const built_kernel>> built =
      self.failed() ? state.failure : code.in(state.context().driver);
  self.fail(naming_kernel(code.name, built.error()));
  if (built) {
    if (group == 0) group = (*built)->signature.required_group;
    self.fail(naming_kernel(code.name, (*built)->check_arguments(arguments, state.context().driver->device())));
    self.fail(naming_kernel(code.name, (*built)->check_grid(work_items, group)));
  }
  if (work_items != 0 || self.failed())
    run(self, launch_job{built.value_or(nullptr), work_items, group, {arguments.begin(), arguments.end()}},
        plan_launch);
}

}  // namespace volley::detail
