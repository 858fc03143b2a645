#include <vector>
#include <volley/detail/primitive/launch.hpp>

#include "primitive/launch/routes.hpp"
#include "primitive/map/map.hpp"
#include "primitive/sizes.hpp"
#include "staging/run.hpp"

namespace volley::detail {
namespace {

struct launch_job {
  std::shared_ptr<const built_kernel> kernel;
  nd_range grid;
  std::vector<routed_argument> arguments;
};

void describe(outline& to, const launch_job& job) {
  const auto& [kernel, grid, arguments] = job;
  // A plan holds its kernel, so no other can have that address.
  to.number(reinterpret_cast<std::uintptr_t>(kernel.get()));
  for (const auto& [axes, along] : {grid.work_items, grid.group})
    to.number(axes).number(along[0]).number(along[1]).number(along[2]);
  for (const routed_argument& each : arguments) {
    to.number(static_cast<std::uint64_t>(each.passed)).value(each.value).number(each.local_bytes);
    to.number(reinterpret_cast<std::uintptr_t>(each.sampler));
    if (!each.elements.from() || (!each.has_elements() && !to.freezes)) continue;
    to.number(each.is_copied ? 1 : 0).number(each.part_bytes).number(each.has_working_image() ? 1 : 0);
    if (each.image) to.objects.push_back(each.image);
    if (each.passed != launch_argument::kind::out) to.reads(each.elements);
    if (each.is_written()) to.may_write(each.elements);
    // The copy reads an output too, which a kernel cannot do to an image object that it writes.
    if (each.is_written() && each.is_copied) to.found.assigns_parts = true;
  }
}

// An output is copied there too, since what the kernel leaves alone must stay as it is.
void launch_on_copies(planner& steps, const launch_job& job) {
  std::vector<routed_argument> passed = job.arguments;
  for (routed_argument& each : passed) {
    if (each.is_copied) {
      const map_job there{each.elements, steps.scratch(each.elements.element(), each.elements.size())};
      plan_map(steps, there);
      each.elements = there.out;
    }
    if (each.has_working_image()) steps.copy_image(each.image, each.elements, true);
  }
  steps.launch(job.kernel, job.grid, passed);
  for (std::size_t position = 0; position < passed.size(); ++position) {
    const routed_argument& each = passed[position];
    if (each.is_written() && each.has_working_image()) steps.copy_image(each.image, each.elements, false);
    if (each.is_written() && each.is_copied) plan_map(steps, {each.elements, job.arguments[position].elements});
  }
}

void plan_launch(planner& steps, const launch_job& job) {
  steps.choose({{"user's kernel", [&](planner& inner) { launch_on_copies(inner, job); }}});
}

}  // namespace

void launch(call& self, user_kernel& code, const nd_range& grid, std::span<const launch_argument> arguments) {
  call_state& state = self.state();
  launch_job job{nullptr, grid, {}};
  for (const launch_argument& each : arguments) {
    if (each.elements.from()) is_idle(self, each.elements);
    job.arguments.push_back({each});
  }
  const result<std::shared_ptr<const built_kernel>> built =
      self.failed() ? state.failure : code.in(state.context().driver);
  self.fail(naming_kernel(code.name, built.error()));
  if (built) {
    job.kernel = *built;
    const bool is_empty = product_of(grid.work_items.along) == 0;
    const device_facts& device = state.context().driver->device();
    self.fail(naming_kernel(code.name, job.kernel->check_arguments(arguments, device, is_empty)));
    const result<nd_size> group = job.kernel->group_for(grid);
    self.fail(naming_kernel(code.name, group.error()));
    job.grid.group = group.value_or(nd_size());
    if (!self.failed() && is_empty) return;
    if (!self.failed()) choose_routes(state, job.kernel->signature, job.arguments);
  }
  run(self, job, plan_launch);
}

}  // namespace volley::detail
