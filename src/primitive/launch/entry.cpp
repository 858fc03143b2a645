#include <algorithm>
#include <vector>

#include <volley/detail/primitive/launch.hpp>
#include <volley/detail/primitive/primitives.hpp>

#include "codegen/user_kernel.hpp"
#include "core/call_state.hpp"
#include "primitive/sizes.hpp"
#include "runtime/status.hpp"

namespace volley::detail {

namespace {

/// A range argument, and the buffer that the kernel gets for it.
struct bound_range {
  const launch_argument* given;
  /// The range itself if it starts a buffer, since OpenCL cannot pass a pointer to the inside of one; else a copy.
  sequence buffer;
  bool is_copy;
  cl_mem handle = nullptr;

  [[nodiscard]] bool writes() const { return given->passed != launch_argument::kind::in; }
  [[nodiscard]] access use(bool writing) const {
    return {buffer.array()->memory(), {0, buffer.size().high() * buffer.element().size}, writing};
  }
};

bound_range bind_range(call& self, const launch_argument& given) {
  const sequence& range = given.elements;
  const bool is_empty = is_idle(self, range);
  const array_backing* array = range.array();
  if (array != nullptr && !range.origin().on_host && range.offset().high() == 0) return {&given, range, false};
  const sequence copy = self.temporary(range.element(), simplify(self, range.size()));
  if (is_empty || self.failed()) return {&given, copy, true};
  if (given.passed != launch_argument::kind::out) {
    map(self, range, copy);
  } else {
    // What the kernel leaves alone must stay as it is, but a failure that marks it must not fail the launch.
    call aside(self.state().name, self.state().queue);
    map(aside, range, copy);
  }
  return {&given, copy, true};
}

error enqueue_user_kernel(call_state& state, const built_kernel& built, std::size_t work_items, std::size_t group,
                          std::span<const launch_argument> arguments, std::span<const bound_range> ranges) {
  std::vector<kernel_argument> values;
  auto range = ranges.begin();
  for (const launch_argument& each : arguments) {
    if (each.elements.from()) {
      values.push_back(kernel_argument::buffer(range++->handle));
    } else {
      values.push_back(kernel_argument::at(each.value, each.of->size * std::max<std::size_t>(each.local_elements, 1)));
    }
  }
  std::vector<buffer_use> uses;
  for (const bound_range& each : ranges) {
    if (each.handle != nullptr) uses.push_back({&each.buffer.array()->memory()->memory()->order, each.writes()});
  }
  return state.driver().launch(*built.entry, values, work_items, group, {uses, &state.last});
}

}  // namespace

void launch(call& self, user_kernel& code, std::size_t work_items, std::size_t group,
            std::span<const launch_argument> arguments) {
  call_state& state = self.state();
  const auto refuse = [&](const error& why) {
    if (why) self.fail(within("kernel \"" + code.name + "\"", why));
  };
  for (const launch_argument& each : arguments) {
    if (each.elements.from()) self.depend_on(each.elements.dependency());
  }
  const result<std::shared_ptr<const built_kernel>> built =
      self.failed() ? state.failure : code.in(state.context().driver);
  refuse(built.error());
  if (built) {
    if (group == 0) group = (*built)->signature.required_group;
    refuse((*built)->check_arguments(arguments, state.context().driver->device()));
    refuse((*built)->check_grid(work_items, group));
  }

  std::vector<bound_range> ranges;
  for (const launch_argument& each : arguments) {
    if (!each.elements.from()) continue;
    bound_range& range = ranges.emplace_back(bind_range(self, each));
    if (!range.buffer.array()->memory()) continue;
    range.handle = range.buffer.array()->memory()->buffer();
    state.admit(range.use(each.passed == launch_argument::kind::out));
  }
  if (!self.failed()) {
    if (work_items == 0) return;
    refuse(enqueue_user_kernel(state, **built, work_items, group, arguments, ranges));
    state.report.add({"user's kernel", std::nullopt});
    state.report.scratch_bytes = state.temporary_bytes;
  }

  const bool has_run = !self.failed();
  for (const bound_range& each : ranges) {
    if (!each.writes()) continue;
    if (each.is_copy) {
      map(self, each.buffer, each.given->elements);
    } else if (each.handle != nullptr) {
      has_run ? state.wrote(each.use(true)) : state.abandon(each.use(true));
    }
  }
}

}  // namespace volley::detail
