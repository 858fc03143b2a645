#include "plan/submission.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>
#include <vector>

namespace volley::detail {
namespace {

constexpr std::uint32_t last_epoch = 0xFFFF;

/// Gives a zeroed or tagged block its next epoch, and clears it if it is new or has run out of them.
error renew(call_state& self, block& memory) {
  if (memory.epoch == 0 || memory.epoch == last_epoch) {
    const buffer_use use{&memory.order, true};
    if (error refusal = self.driver().zero(memory.buffer.get(), memory.bytes, {{&use, 1}, &self.last})) return refusal;
  }
  memory.epoch = memory.epoch % last_epoch + 1;
  return {};
}

/// What the arguments of a plan's launches refer to.
struct argument_table {
  [[nodiscard]] cl_int set_all(const plan::step& launch) const {
    kernel_argument* next = launch.kernel->arguments.data();
    for (const plan::argument& each : launch.arguments) {
      if (const cl_int refusal = set(*next++, each, launch); refusal != CL_SUCCESS) return refusal;
    }
    return CL_SUCCESS;
  }

  cl_int set_piece(kernel_argument& argument, std::size_t bytes_of_piece, const plan::step& launch) const {
    std::array<std::byte, plan::largest_piece> piece{};
    for (const auto& [value, from, to, bytes] : launch.piece) {
      const void* data =
          value.what == plan::argument::kind::number ? &value.number : bound.constants[value.index]->data();
      std::memcpy(&piece.at(to), static_cast<const std::byte*>(data) + from, bytes);
    }
    return argument.set_bytes(piece.data(), bytes_of_piece);
  }

  [[nodiscard]] const block& block_of(const plan::argument& given) const {
    const bool is_bound = given.what == plan::argument::kind::buffer;
    return *(is_bound ? bound.buffers[given.index].memory : scratch[given.index].get())->memory();
  }

  [[gnu::noinline]] cl_int set_part(kernel_argument& argument, std::uint32_t index, const plan::step& launch) const {
    sub_buffers.resize(launch.parts.size());
    cl_int made = CL_SUCCESS;
    if (!sub_buffers[index]) {
      const auto& [buffer, offset, element_bytes, bytes] = launch.parts[index];
      const bindings::buffer& whole = bound.buffers[buffer];
      sub_buffers[index] = sub_buffer(whole.memory->buffer(), (whole.base + offset) * element_bytes, bytes, made);
    }
    cl_mem handle = sub_buffers[index].get();
    return made != CL_SUCCESS ? made : argument.set_bytes(static_cast<const void*>(&handle), sizeof(cl_mem));
  }

  cl_int set(kernel_argument& argument, const plan::argument& given, const plan::step& launch) const {
    using kind = plan::argument::kind;
    const auto set_block = [&](const block& memory) { return argument.set_buffer(memory.buffer.get(), memory.serial); };
    if (given.what == kind::number) return argument.set_word(given.number, given.bytes);
    switch (given.what) {
      case kind::size: return argument.set_word(bound.size, sizeof bound.size);
      case kind::offset: return argument.set_word(bound.buffers[given.index].base + given.number, sizeof given.number);
      case kind::buffer: return set_block(*bound.buffers[given.index].memory->memory());
      case kind::part: return set_part(argument, given.index, launch);
      case kind::scratch: return set_block(*scratch[given.index]->memory());
      case kind::status: return set_block(*status->memory());
      case kind::epoch: return argument.set_bytes(&scratch[given.index]->memory()->epoch, given.bytes);
      case kind::local: return argument.set_bytes(nullptr, given.number);
      case kind::piece: return set_piece(argument, given.number, launch);
      default: break;
    }
    const node& leaf = *bound.constants[given.index];
    return leaf.bytes.empty() ? argument.set_word(leaf.number, leaf.of->size)
                              : argument.set_bytes(leaf.bytes.data(), leaf.bytes.size());
  }

  const bindings& bound;
  const scratch_list& scratch;
  const storage* status;
  /// Of the plan's one launch that has parts. The driver keeps them once that is enqueued.
  mutable std::vector<owned_buffer> sub_buffers = {};
};

}  // namespace

void add_uses(use_list& uses, const plan& chosen, const bindings& bound) {
  for (std::size_t index = 0; index < chosen.writes.size(); ++index) {
    const storage& memory = *bound.buffers[index].memory;
    uses.push_back({&memory.memory()->order, chosen.writes[index] != 0, memory.temporary});
  }
}

submitted submitter::enqueue(const plan& chosen, const bindings& bound, const scratch_list& scratch, bool is_last) {
  const argument_table table{bound, scratch, call_.status.get()};
  const auto enqueue_step = [&](const plan::step& next) {
    if (next.renews()) return renew(call_, *scratch[next.renewed]->memory());
    order_.is_followed = !is_last || &next != &chosen.steps.back();
    if (next.kernel != nullptr)
      return call_.driver().launch(*next.kernel, [&] { return table.set_all(next); }, next.grid, order_);
    const block& image = table.block_of(next.arguments[0]);
    return call_.driver().copy_image(image.buffer.get(), *image.image, table.block_of(next.arguments[1]).buffer.get(),
                                     next.copies == plan::image_copy::to_image, order_);
  };

  submitted done;
  for (const plan::step& next : chosen.steps) {
    done.refusal = enqueue_step(next);
    if (done.refusal && (done.refusal == errc::out_of_memory || done.refusal == errc::out_of_resources)) {
      // A refusal for resources is often one for memory, and passes once the pool's idle blocks are gone.
      call_.driver().flush();
      call_.context().memory->trim();
      done.refusal = enqueue_step(next);
    }
    if (done.refusal) {
      if (next.user) done.refusal = naming_kernel(next.user->name, done.refusal);
      break;
    }
    ++done.steps;
    if (!next.renews()) lacks_event_ = order_.is_followed;
  }
  // Commands behind a foreign event are skipped if that fails, and with them what they would have cleared.
  if (done.refusal || call_.context().driver->may_skip()) {
    for (const storage_ptr& each : scratch) each->memory()->epoch = 0;
  }
  return done;
}

void submitter::close() {
  order_.is_followed = false;
  // With no event to follow, the buffers are only safe once the work has ended.
  if (std::exchange(lacks_event_, false) && call_.driver().marker(order_)) call_.fail(call_.driver().finish());
  call_.driver().flush();
}

[[gnu::flatten]] submitted submit(call_state& self, const plan& chosen, const bindings& bound,
                                  const scratch_list& scratch) {
  use_list uses;
  add_uses(uses, chosen, bound);
  for (const storage_ptr& each : scratch) uses.push_back({&each->memory()->order, true});
  if (chosen.reports_faults) uses.push_back({&self.status->memory()->order, true});
  submitter commands(self, uses);
  submitted done = commands.enqueue(chosen, bound, scratch, true);
  commands.close();
  return done;
}

}  // namespace volley::detail
