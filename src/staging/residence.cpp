#include "staging/residence.hpp"

#include <algorithm>
#include <vector>

#include "plan/runner.hpp"
#include "runtime/status.hpp"
#include "staging/transfer.hpp"

namespace volley::detail {

namespace {

/// In elements.
constexpr std::size_t mirror_alignment = 64;

void move_bytes(call_state& self, const access& host, storage& device, std::size_t device_offset) {
  if (host.bytes.size() == 0 || self.failure) return;
  const staged_transfer mover{self.driver(), self.context().staging, self.last, self.dependencies};
  self.fail(host.writes ? mover.download(*host.memory, host.bytes, device, device_offset)
                        : mover.upload(device, device_offset, *host.memory, host.bytes));
}

/// Gives the shortage, if that stops it before it has changed anything.
error run_mirrored(call_state& self, operand_list inputs, operand_list outputs,
                   const std::function<void(plan&)>& body) {
  const std::vector<residence> hosts = residences_of(self, inputs, outputs);
  if (self.failure) return {};
  std::size_t needed = 0;
  for (const residence& each : hosts) needed += each.buffer_bytes();
  if (const std::size_t spare = self.context().memory->spare_bytes(); needed > spare) {
    return {errc::out_of_memory, "the host ranges take " + describe_bytes(needed) +
                                     ", and the device and its memory limit leave " + describe_bytes(spare)};
  }
  std::vector<mirror> mirrors;
  for (const residence& each : hosts) {
    const result<storage_ptr> device = self.allocate(each.buffer_bytes(), purpose::data);
    if (!device) return device.error();
    mirrors.push_back({each.host, *device, each.origin, each.bytes.begin});
  }
  for (std::size_t index = 0; index < hosts.size(); ++index) {
    const residence& each = hosts[index];
    if (each.needs_upload)
      move_bytes(self, {each.host, each.bytes, false}, *mirrors[index].device, each.bytes.begin - each.origin);
  }
  if (error shortage = try_run(self, mirrors, body)) return shortage;
  for (std::size_t index = 0; index < hosts.size() && !self.failure; ++index) {
    const access& written = hosts[index].written;
    if (written.bytes.size() == 0) continue;
    move_bytes(self, written, *mirrors[index].device, written.bytes.begin - hosts[index].origin);
    self.wrote(written);
  }
  return {};
}

access whole_array(const sequence& array, bool writes) {
  const std::size_t bytes = array.element().size;
  return {array.array()->memory(),
          {array.offset().low() * bytes, (array.offset().low() + array.size().high()) * bytes},
          writes};
}

}  // namespace

void abandon(call_state& self, operand_list outputs) {
  for (const typed_access& use : accesses_of({}, outputs)) {
    if (use.writes) self.abandon(use);
  }
}

std::vector<residence> residences_of(call_state& self, operand_list inputs, operand_list outputs) {
  std::vector<typed_access> uses = accesses_of(inputs, outputs);
  std::erase_if(uses, [](const access& use) { return use.memory->where() == place::device; });
  std::ranges::sort(uses, {}, [](const access& use) { return std::pair(use.memory.get(), use.bytes.begin); });
  std::vector<residence> all;
  for (const typed_access& use : uses) {
    self.admit(use);
    if (use.bytes.size() >= endless) {
      self.fail(
          {errc::invalid_argument, "the end of a host range is not known: pass the range in place of its iterator"});
    }
    const bool is_new = all.empty() || all.back().host != use.memory || all.back().bytes.end < use.bytes.begin;
    if (is_new) {
      const std::size_t origin = use.bytes.begin - use.bytes.begin % (mirror_alignment * use.element_bytes);
      all.push_back({use.memory, use.bytes, origin, false, {use.memory, {}, true}});
    }
    residence& entry = all.back();
    entry.bytes = entry.bytes.hull(use.bytes);
    // What is copied back must be either written or the same as it was.
    entry.needs_upload = !is_new || !use.writes || !use.whole;
    if (!use.writes) continue;
    entry.written.bytes = entry.written.bytes.hull(use.bytes);
    entry.written.touched = std::max(entry.written.touched, use.touched);
  }
  return all;
}

void run_resident(call& self, operand_list inputs, operand_list outputs, const std::function<void(plan&)>& body,
                  const std::function<void()>& stream) {
  bool on_host = false;
  for (const operand_list& operands : {inputs, outputs}) {
    for (const sequence* each : operands) on_host = on_host || (each != nullptr && each->from()->origin().on_host);
  }
  call_state& state = self.state();
  if (!on_host) {
    run(state, {}, body);
  } else if (const error shortage = run_mirrored(state, inputs, outputs, body); shortage && stream) {
    state.log("not all at once: " + shortage.message());
    stream();
  } else {
    state.fail(shortage);
  }
  if (self.failed()) abandon(state, outputs);
}

bool is_transfer(const sequence& from, const sequence& to) {
  return from.array() != nullptr && to.array() != nullptr && &from.element() == &to.element() &&
         from.offset().known() && to.offset().known() && from.size().known() &&
         from.from()->origin().on_host != to.from()->origin().on_host;
}

void transfer(call& self, const sequence& from, const sequence& to) {
  call_state& state = self.state();
  if (!self.failed()) {
    const access read = whole_array(from, false);
    const access written = whole_array(to, true);
    state.admit(read);
    state.admit(written);
    const bool uploads = from.from()->origin().on_host;
    const access& device = uploads ? written : read;
    const event_ptr before = state.last;
    move_bytes(state, uploads ? read : written, *device.memory, device.bytes.begin);
    if (state.last != before) state.wrote(written);
    state.report.add({"transfer", std::nullopt});
  }
  if (self.failed()) abandon(state, {&to});
}

}  // namespace volley::detail
