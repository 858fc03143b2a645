#include "staging/run.hpp"

#include <algorithm>

#include "runtime/status.hpp"
#include "staging/stand_ins.hpp"

namespace volley::detail {
namespace {

/// Gives the shortage, if that stops the job before it has changed anything.
error run_with_stand_ins(call_state& self, outline& described, const plan_body& body) {
  std::vector<stand_in> needed = stand_ins_for(self, described.found);
  std::erase_if(needed,
                [&](const stand_in& each) { return std::ranges::count(described.objects, each.original) != 0; });
  std::size_t host_bytes = 0;
  for (const stand_in& each : needed) {
    if (each.original->where() == place::device) continue;
    if (!described.on_host) self.fail(captured_host_view());
    host_bytes += each.buffer_bytes();
  }
  if (const std::size_t spare = self.context().memory->spare_bytes(); !self.failure && host_bytes > spare) {
    return {errc::out_of_memory, "the host ranges take " + describe_bytes(host_bytes) +
                                     ", and the device and its memory limit leave " + describe_bytes(spare)};
  }
  return ferry(self).run(described, std::move(needed), body);
}

/// A call that reads pending values, or whose output may prove short, may work out its result once it has written its
/// data, and must not fail then.
void require_room_for_results(call_state& self, const listing& found) {
  constexpr std::size_t bytes_for_results = 2048;
  bool has_pending = self.has_open_output;
  bool changes_data = false;
  for (const access& use : found.accesses()) {
    has_pending = has_pending || (use.memory->temporary && !use.writes && use.element == nullptr && !use.offset);
    changes_data = changes_data || (use.writes && !use.memory->temporary);
  }
  if (has_pending && changes_data && !self.changed_data && self.context().memory->spare_bytes() < bytes_for_results)
    self.fail({errc::out_of_memory, "the device and its memory limit leave less than 2 KiB for pending results"});
}

access whole_array(const sequence& array, bool writes) {
  const std::size_t bytes = array.element().size;
  return {array.array()->memory(),
          {array.offset().low() * bytes, (array.offset().low() + array.size().high()) * bytes},
          writes};
}

}  // namespace

void admit(call_state& self, const outline& described) {
  self.depend_on(described.found.dependency);
  for (const access& use : described.found.accesses()) self.admit(use);
}

void abandon(call_state& self, const listing& found) {
  for (const access& use : found.accesses()) {
    if (use.writes) self.abandon(use);
  }
}

void abandon(call_state& self, const sequence& out) {
  listing found;
  found.add_stores(out, out.element());
  abandon(self, found);
}

void run_outlined(call_state& self, outline& described, const plan_body& body, const std::function<void()>& stream) {
  admit(self, described);
  if (!self.failure) require_room_for_results(self, described.found);
  if (!self.failure) {
    const bool is_in_buffers = std::ranges::all_of(described.found.accesses(), &storage::is_buffer, &access::memory);
    const error shortage =
        is_in_buffers ? try_run(self, described, {}, body) : run_with_stand_ins(self, described, body);
    if (shortage && stream) {
      self.log("not all at once: " + shortage.message());
      stream();
    } else if (shortage) {
      self.fail(shortage);
    }
  }
  if (self.failure) abandon(self, described.found);
}

void record_step(call_state& self, recorded_step step) {
  outline described(step.primitive, false);
  step.describe(described);
  self.depend_on(described.found.dependency);
  for (access use : described.found.accesses()) {
    if (use.memory->where() != place::device && !described.on_host) self.fail(captured_host_view());
    use.element = nullptr;
    step.accesses.push_back(std::move(use));
  }
  self.recorded_in->add(self, std::move(step));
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
    ferry(state).move(uploads ? read : written, *device.memory, device.bytes.begin);
    if (state.last != before) state.wrote(written);
    state.report.add({"transfer", std::nullopt});
  }
  if (self.failed()) abandon(state, to);
}

}  // namespace volley::detail
