#include "staging/crossing.hpp"

#include <algorithm>
#include <vector>

#include <volley/detail/primitive/map.hpp>
#include <volley/detail/primitive/sizes.hpp>

#include "core/call_state.hpp"

namespace volley::detail {

namespace {

constexpr std::size_t crossing_bytes = std::size_t{16} << 20;

/// Null for what no one context holds.
const driver_context* context_holding(const sequence& elements) {
  const lineage& origin = elements.from()->origin();
  if (origin.on_host) return nullptr;
  if (origin.queue) return origin.queue->context->driver.get();
  const array_backing* array = elements.array();
  return array != nullptr && array->memory() ? array->memory()->context() : nullptr;
}

const queue_ptr& queue_beside(const call_state& state, const sequence& elements) {
  return context_holding(elements) == state.context().driver.get() ? state.queue : elements.from()->origin().queue;
}

/// Does a part of the call in the context of `elements`, and waits for it. Its failure becomes the call's.
template <class Part>
void run_beside(call_state& state, const sequence& elements, Part part) {
  call side(state.name, queue_beside(state, elements));
  side.depend_on(state.failure ? failed_verdict(state.failure) : state.dependencies);
  part(side);
  for (const access& output : std::exchange(side.state().outputs, {})) {
    if (output.memory->where() != place::device) continue;
    state.abandon(output);
    state.changed_data = state.changed_data || side.state().changed_data;
  }
  const operation_ptr work = side.finish();
  const error failure = await(*work);
  if (work->refused) work->outcome->dismissed = true;
  if (!state.failure) state.failure = failure;
}

}  // namespace

bool crosses_contexts(const call& self, const sequence& in, const sequence& out) {
  const driver_context* from = context_holding(in);
  const driver_context* to = context_holding(out);
  return from != to && from != nullptr && to != nullptr && queue_beside(self.state(), in) &&
         queue_beside(self.state(), out);
}

count map_across(call& self, const sequence& in, const sequence& out) {
  call_state& state = self.state();
  if (state.recorded_in != nullptr)
    return self.fail(
               {errc::invalid_argument, "a copy between contexts waits, and cannot be recorded: do it before a run"}),
           0;
  const type& element = in.element();
  std::size_t size = 0;
  run_beside(state, in, [&](call& side) { size = is_idle(side, in) ? 0 : resolve(side, in.size()).high(); });
  run_beside(state, out, [&](call& side) { fit(side, out, size, fault::output_too_short); });

  const std::size_t most = self.failed() ? 0 : std::min(size, std::max<std::size_t>(crossing_bytes / element.size, 1));
  std::vector<std::byte> carried(most * element.size);
  for (std::size_t done = 0; done < size && !self.failed(); done += most) {
    const std::size_t length = std::min(most, size - done);
    const sequence piece = host_sequence(element, carried.data(), length);
    run_beside(state, in, [&](call& side) { map(side, in.slice(done, length), piece); });
    run_beside(state, out, [&](call& side) { map(side, piece, out.slice(done, length)); });
  }
  // A failed call's map only marks its output.
  if (self.failed()) run_beside(state, out, [&](call& side) { map(side, repeated(zero_of(element), size), out); });
  state.report.add({"through the host", std::nullopt});
  return std::min(size, out.size().high());
}

}  // namespace volley::detail
