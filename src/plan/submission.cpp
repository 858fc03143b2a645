#include "plan/submission.hpp"

#include <algorithm>

#include "runtime/quirks.hpp"
#include "staging/image_objects.hpp"

namespace volley::detail {

namespace {

using use_list = boost::container::small_vector<buffer_use, 12>;

/// The arguments of one launch, in the order that `environment_of` declares them. Adds its buffers to `uses`.
class launch_arguments {
 public:
  launch_arguments(const plan_state& state, const step& launch, use_list& uses) : state_(state), uses_(uses) {
    const listing& found = launch.built->found;
    for (const node* leaf : found.arguments) add_leaf(*leaf);
    if (found.reports_faults || found.arguments.empty())
      add_buffer(found.reports_faults ? state.call.status.get() : nullptr);
    if (found.reports_faults) use(*state.call.status, true);
    for (const traced_access& each : found.accesses) use(on_device(each), each.writes && launch.stores);
    for (const argument& each : launch.more) {
      if (each.memory) use(*each.memory, true);
      each.bytes == 0 ? add_buffer(each.memory.get()) : add_number(each.number, each.bytes);
    }
  }

  [[nodiscard]] std::span<const kernel_argument> values() const { return {values_.data(), values_.size()}; }

 private:
  /// The mirrors of one storage are in ascending order.
  [[nodiscard]] const mirror* mirror_of(const storage_ptr& memory, const interval& bytes) const {
    const mirror* found = nullptr;
    for (const mirror& each : state_.mirrors) {
      if (each.host == memory && (found == nullptr || each.first_used <= bytes.begin)) found = &each;
    }
    return found;
  }

  [[nodiscard]] const storage& on_device(const access& use) const {
    const mirror* stand_in = mirror_of(use.memory, use.bytes);
    return stand_in != nullptr ? *stand_in->device : *use.memory;
  }

  [[nodiscard]] block& block_of(const storage& memory) const {
    return *(state_.images.empty() ? memory : working_copy(state_, memory)).memory();
  }

  void add_leaf(const node& leaf) {
    if (leaf.kind == op::constant) {
      return values_.push_back(leaf.bytes.empty() ? kernel_argument::plain(leaf.number, leaf.of->size)
                                                  : kernel_argument::at(leaf.bytes.data(), leaf.bytes.size()));
    }
    const mirror* stand_in = leaf.memory ? mirror_of(leaf.memory, leaf.reach) : nullptr;
    if (leaf.kind == op::pointer) add_buffer(stand_in != nullptr ? stand_in->device.get() : leaf.memory.get());
    if (leaf.kind != op::cell)
      add_number(leaf.number - (stand_in != nullptr ? stand_in->origin / leaf.of->size : 0), 8);
    add_buffer(leaf.cell.get());
  }

  void add_buffer(const storage* memory) {
    values_.push_back(kernel_argument::buffer(memory != nullptr ? block_of(*memory).buffer.get() : nullptr));
  }

  void add_number(std::uint64_t number, std::size_t bytes) {
    values_.push_back(bytes == 8 ? kernel_argument::of(number)
                                 : kernel_argument::of(static_cast<std::uint32_t>(number)));
  }

  void use(const storage& memory, bool writes) {
    history* order = &block_of(memory).order;
    const auto found = std::ranges::find(uses_, order, &buffer_use::of);
    (found != uses_.end() ? *found : uses_.emplace_back(buffer_use{order, false, memory.temporary})).writes |= writes;
  }

  const plan_state& state_;
  use_list& uses_;
  boost::container::small_vector<kernel_argument, 40> values_;
};

/// `unrecorded` are the buffers of the launches that have had no event. The next event stands for them too.
error enqueue(const plan_state& state, const step& next, use_list& unrecorded) {
  call_state& self = state.call;
  if (!next.built) {
    block& memory = *next.more[0].memory->memory();
    const buffer_use use{&memory.order, true};
    return self.driver().zero(memory.buffer.get(), memory.bytes, {{&use, 1}, &self.last});
  }
  const bool is_followed = &next != &state.steps.back() || prefers_markers(self.context().driver->device());
  const event* const before = self.last.get();
  const std::size_t earlier_uses = unrecorded.size();
  const launch_arguments arguments(state, next, unrecorded);
  const std::size_t group = next.built->group;
  if (error refusal = self.driver().launch(*next.kernel, arguments.values(), next.groups * group, group,
                                           {{unrecorded.data(), unrecorded.size()}, &self.last, is_followed})) {
    unrecorded.resize(earlier_uses);
    return refusal;
  }
  if (self.last.get() != before) unrecorded.clear();
  for (const traced_access& each : next.built->found.accesses) {
    if (each.writes && next.stores && each.memory->where() == place::device) self.wrote(each);
  }
  return {};
}

/// Gives an event to the launches that have had none.
void record(call_state& self, use_list& unrecorded) {
  if (unrecorded.empty()) return;
  // With no event to follow, the buffers are only safe once the work has ended.
  if (self.driver().marker({{unrecorded.data(), unrecorded.size()}, &self.last})) self.fail(self.driver().finish());
  unrecorded.clear();
}

}  // namespace

std::size_t submit(plan_state& state) {
  call_state& self = state.call;
  use_list unrecorded;
  std::size_t done = 0;
  state.why = load_images(state);
  for (; !state.why && done < state.steps.size(); ++done) {
    state.why = enqueue(state, state.steps[done], unrecorded);
    if (!state.why) continue;
    // A refusal for resources is often one for memory, and passes once the pool's idle blocks are gone.
    self.driver().flush();
    self.context().memory->trim();
    state.why = enqueue(state, state.steps[done], unrecorded);
    if (state.why) break;
  }
  if (done > 0) record(self, unrecorded);
  if (done == state.steps.size()) self.fail(store_images(state));
  self.driver().flush();
  // Commands behind a foreign event are skipped if that fails, and with them what they would have cleared.
  if (done < state.steps.size() || self.context().driver->may_skip()) {
    for (const plan_state::holding& each : state.held) each.memory->memory()->epoch = 0;
  }
  return done;
}

}  // namespace volley::detail
