#include "stream/residence.hpp"

#include <algorithm>
#include <vector>

#include "memory/staging.hpp"
#include "primitive/runner.hpp"

namespace volley::detail {

namespace {

/// A mirror starts at a multiple of this many elements, so that it is aligned as the kernels expect of the host range.
constexpr std::size_t mirror_alignment = 64;

struct typed_access : access {
  std::size_t element_bytes;
};

std::vector<typed_access> accesses_of(operand_list inputs, operand_list outputs) {
  recipe description("");
  for (const sequence* in : inputs) {
    if (in != nullptr) description.input("", *in);
  }
  for (const sequence* out : outputs) {
    if (out != nullptr) description.output("", *out, out->element());
  }
  listing found;
  list(description, found);
  std::vector<typed_access> all;
  for (const traced_access& use : found.accesses)
    all.push_back({use, use.element != nullptr ? use.element->of->size : 1});
  return all;
}

void move_bytes(call_state& self, const access& host, storage& device, std::size_t device_offset) {
  if (host.bytes.size() == 0 || self.failure) return;
  const staged_transfer mover{self.driver(), self.context().staging, self.last, self.sources};
  self.fail(host.writes ? mover.download(*host.memory, host.bytes, device, device_offset)
                        : mover.upload(device, device_offset, *host.memory, host.bytes));
}

/// What a primitive does with one host storage.
struct residence {
  typed_access touched;
  interval written = {};
  bool needs_upload = false;
};

interval hull(const interval& left, const interval& right) {
  if (left.size() == 0 || right.size() == 0) return left.size() == 0 ? right : left;
  return {std::min(left.begin, right.begin), std::max(left.end, right.end)};
}

std::vector<residence> residences_of(call_state& self, operand_list inputs, operand_list outputs) {
  std::vector<residence> all;
  for (const typed_access& use : accesses_of(inputs, outputs)) {
    if (use.memory->where() == place::device) continue;
    self.admit(use);
    auto found = std::ranges::find(all, use.memory, [](const residence& each) { return each.touched.memory; });
    const bool is_new = found == all.end();
    residence& entry = is_new ? all.emplace_back(residence{use}) : *found;
    entry.touched.bytes = hull(entry.touched.bytes, use.bytes);
    if (use.writes) entry.written = hull(entry.written, use.bytes);
    // What is copied back must be either written or the same as it was.
    entry.needs_upload = !is_new || !use.writes || !use.whole;
    if (use.bytes.size() >= unbounded / 2) {
      self.fail(
          {errc::invalid_argument, "the end of a host range is not known: pass the range in place of its iterator"});
    }
  }
  return all;
}

void run_mirrored(call_state& self, operand_list inputs, operand_list outputs, const std::function<void(plan&)>& body) {
  const std::vector<residence> hosts = residences_of(self, inputs, outputs);
  std::vector<mirror> mirrors;
  for (const residence& each : hosts) {
    if (self.failure) return;
    const interval& bytes = each.touched.bytes;
    const std::size_t origin = bytes.begin - bytes.begin % (mirror_alignment * each.touched.element_bytes);
    const result<storage_ptr> device = self.allocate(bytes.end - origin, purpose::data);
    if (!device) return self.fail(device.error());
    mirrors.push_back({each.touched.memory, *device, origin});
  }
  for (std::size_t index = 0; index < hosts.size(); ++index) {
    const interval& bytes = hosts[index].touched.bytes;
    const mirror& each = mirrors[index];
    if (hosts[index].needs_upload) move_bytes(self, {each.host, bytes, false}, *each.device, bytes.begin - each.origin);
  }
  run(self, mirrors, body);
  for (std::size_t index = 0; index < hosts.size() && !self.failure; ++index) {
    const access written{mirrors[index].host, hosts[index].written, true, hosts[index].touched.touched};
    if (written.bytes.size() == 0) continue;
    move_bytes(self, written, *mirrors[index].device, written.bytes.begin - mirrors[index].origin);
    self.wrote(written);
  }
}

access whole_array(const sequence& array, bool writes) {
  const std::size_t bytes = array.element().size;
  return {array.array()->memory(),
          {array.offset().low() * bytes, (array.offset().low() + array.size().high()) * bytes},
          writes};
}

void abandon(call_state& self, operand_list outputs) {
  for (const typed_access& use : accesses_of({}, outputs)) {
    if (use.writes) self.abandon(use);
  }
}

}  // namespace

void run_resident(call& self, operand_list inputs, operand_list outputs, const std::function<void(plan&)>& body) {
  bool on_host = false;
  for (const operand_list& operands : {inputs, outputs}) {
    for (const sequence* each : operands) on_host = on_host || (each != nullptr && each->from()->origin().on_host);
  }
  on_host ? run_mirrored(self.state(), inputs, outputs, body) : run(self.state(), {}, body);
  if (self.failed()) abandon(self.state(), outputs);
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

bool overlaps(const sequence& in, const sequence& out) {
  const std::vector<typed_access> all = accesses_of({&in}, {&out});
  return std::ranges::any_of(all, [&](const access& write) {
    return write.writes && std::ranges::any_of(all, [&](const access& read) {
             return !read.writes && read.memory == write.memory && read.bytes.overlaps(write.bytes);
           });
  });
}

}  // namespace volley::detail
