#include "plan/submission.hpp"

#include <algorithm>

namespace volley::detail {
namespace {

constexpr std::uint32_t last_epoch = (1U << 31U) - 1;

/// Gives a zeroed or tagged block its next epoch, and clears it if it is new or has run out of them.
error renew(call_state& self, block& memory) {
  if (memory.epoch == 0 || memory.epoch == last_epoch) {
    const buffer_use use{&memory.order, true};
    if (error refusal = self.driver().zero(memory.buffer.get(), memory.bytes, {{&use, 1}, &self.last})) return refusal;
  }
  memory.epoch = memory.epoch % last_epoch + 1;
  return {};
}

kernel_argument value_of(const plan::argument& given, const call_state& self, const bindings& bound,
                         const scratch_list& scratch) {
  using kind = plan::argument::kind;
  switch (given.what) {
    case kind::number: break;
    case kind::size: return kernel_argument::of(bound.size);
    case kind::buffer: return kernel_argument::buffer(bound.buffers[given.index].memory->buffer());
    case kind::offset: return kernel_argument::of(bound.buffers[given.index].base + given.number);
    case kind::scratch: return kernel_argument::buffer(scratch[given.index]->buffer());
    case kind::epoch: return kernel_argument::of(scratch[given.index]->memory()->epoch);
    case kind::status: return kernel_argument::buffer(self.status->buffer());
    case kind::local: return kernel_argument::at(nullptr, given.number);
    case kind::constant: {
      const node& leaf = *bound.constants[given.index];
      return leaf.bytes.empty() ? kernel_argument::plain(leaf.number, leaf.of->size)
                                : kernel_argument::at(leaf.bytes.data(), leaf.bytes.size());
    }
  }
  return kernel_argument::plain(given.number, given.bytes);
}

}  // namespace

submitted submit(call_state& self, const plan& chosen, const bindings& bound, const scratch_list& scratch) {
  // Each launch counts as a use of all of these, so the event of one stands for those before it too.
  boost::container::small_vector<buffer_use, 12> uses;
  for (std::size_t index = 0; index < chosen.writes.size(); ++index) {
    const storage& memory = *bound.buffers[index].memory;
    uses.push_back({&memory.memory()->order, chosen.writes[index] != 0, memory.temporary});
  }
  for (const storage_ptr& each : scratch) uses.push_back({&each->memory()->order, true});
  if (chosen.reports_faults) uses.push_back({&self.status->memory()->order, true});
  command_order order{{uses.data(), uses.size()}, &self.last};

  const auto enqueue = [&](const plan::step& next) {
    if (next.kernel == nullptr) return renew(self, *scratch[next.renewed]->memory());
    boost::container::small_vector<kernel_argument, 40> values(next.arguments.size(), boost::container::default_init);
    std::ranges::transform(next.arguments, values.data(),
                           [&](const plan::argument& each) { return value_of(each, self, bound, scratch); });
    order.is_followed = &next != &chosen.steps.back();
    return self.driver().launch(*next.kernel, {values.data(), values.size()}, next.work_items, next.group, order);
  };

  submitted done;
  bool lacks_event = false;
  for (const plan::step& next : chosen.steps) {
    done.refusal = enqueue(next);
    if (done.refusal && (done.refusal == errc::out_of_memory || done.refusal == errc::out_of_resources)) {
      // A refusal for resources is often one for memory, and passes once the pool's idle blocks are gone.
      self.driver().flush();
      self.context().memory->trim();
      done.refusal = enqueue(next);
    }
    if (done.refusal) {
      if (next.user) done.refusal = naming_kernel(next.user->name, done.refusal);
      break;
    }
    ++done.steps;
    if (next.kernel != nullptr) lacks_event = order.is_followed;
  }
  order.is_followed = false;
  // With no event to follow, the buffers are only safe once the work has ended.
  if (lacks_event && self.driver().marker(order)) self.fail(self.driver().finish());
  self.driver().flush();
  // Commands behind a foreign event are skipped if that fails, and with them what they would have cleared.
  if (done.refusal || self.context().driver->may_skip()) {
    for (const storage_ptr& each : scratch) each->memory()->epoch = 0;
  }
  return done;
}

}  // namespace volley::detail
