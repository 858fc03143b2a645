#include "staging/pipeline.hpp"

#include <algorithm>
#include <utility>

namespace volley::detail {

namespace {

/// With more than this on its way through pinned blocks, the host waits for the oldest pass.
constexpr std::size_t most_staged_bytes = std::size_t{192} << 20;

bool is_callers(const stand_in& each) { return each.original->where() == place::caller; }

bool is_borrowed(const stand_in& each) { return each.original->where() == place::borrowed; }

}  // namespace

pipeline::pipeline(call& self, operand_list inputs, operand_list outputs)
    : ferry(self.state()), hosts_(host_parts(call_, inputs, outputs)) {
  // The caller's memory is not written on behalf of work that has failed.
  if (std::ranges::any_of(hosts_, is_callers) && call_.dependencies && call_.dependencies->settle())
    call_.depend_on(call_.dependencies);
  if (call_.failure) return;
  call_.fail(mark(nullptr));
  call_.reads_borrowed =
      call_.last && call_.context().driver->device().shares_host_memory && std::ranges::any_of(hosts_, is_borrowed);
  for (lane* each : {&uploads_, &downloads_}) {
    if (auto made = driver_queue::create(call_.context().driver, false, false)) each->queue = *std::move(made);
    each->last = call_.last;
  }
  call_.report.add({"streamed", std::nullopt});
  call_.report.fell_back = true;
}

pipeline::~pipeline() {
  release();
  if (!uploads_.last) return;
  history transfers{uploads_.last, {downloads_.last}};
  if (mark(&transfers)) transfers.wait();
  if (std::ranges::none_of(hosts_, is_callers)) return;
  for (const lane* each : {&uploads_, &downloads_}) call_.fail(each->last->wait());
  if (call_.dependencies && call_.dependencies->settle()) call_.depend_on(call_.dependencies);
}

error pipeline::mark(history* also_after) {
  std::vector<buffer_use> uses;
  for (const stand_in& each : hosts_) {
    if (block* pinned = each.original->memory()) uses.push_back({&pinned->order, each.written.bytes.size() != 0});
  }
  if (also_after != nullptr) uses.push_back({also_after, true});
  error failure = call_.driver().marker({uses, &call_.last});
  call_.driver().flush();
  return failure;
}

result<storage_ptr> pipeline::take(std::size_t bytes) {
  if (shortage_ || call_.failure) return shortage_ ? shortage_ : call_.failure;
  if (taken_ == buffers_.size()) buffers_.emplace_back();
  std::array<storage_ptr, 2>& twins = buffers_[taken_++];
  // Both at once, so that a shortage shows before the first write.
  for (storage_ptr& twin : twins) {
    if (twin && twin->memory()->bytes >= bytes) continue;
    const std::size_t old_bytes = twin ? std::exchange(twin, nullptr)->memory()->bytes : 0;
    const result<storage_ptr> made = call_.allocate(bytes, purpose::data);
    shortage_ = made.error();
    twin = made.value_or(nullptr);
    const std::size_t growth = (twin ? twin->memory()->bytes : 0) - old_bytes;
    buffer_bytes_ += growth;
    call_.temporary_bytes += growth;
    if (shortage_) return shortage_;
  }
  return twins.at(turn_);
}

void pipeline::release() {
  buffers_.clear();
  call_.temporary_bytes -= std::exchange(buffer_bytes_, 0);
}

sequence pipeline::buffer(const type& element, std::size_t size) {
  return array_over(element, take(size * element.size).value_or(nullptr), size);
}

void pipeline::move(const access& host, storage& device, std::size_t device_offset) {
  if (host.bytes.size() == 0 || call_.failure) return;
  interval& downloaded = downloaded_[host.memory.get()];
  if (host.writes) {
    downloaded = downloaded.hull(host.bytes);
  } else if (downloaded.overlaps(host.bytes)) {
    // The output has gaps, which an earlier pass may have filled.
    uploads_.last = downloads_.last;
  }
  lane& way = host.writes ? downloads_ : uploads_;
  const staged_transfer mover{way.queue ? *way.queue : call_.driver(), call_.context().staging, way.last,
                              call_.dependencies};
  storage memory = lent(*host.memory, host.bytes, call_.context().driver->device());
  if (memory.where() != place::pinned) newly_staged_ += host.bytes.size();
  call_.fail(host.writes ? mover.download(memory, host.bytes, device, device_offset)
                         : mover.upload(device, device_offset, memory, host.bytes));
}

void pipeline::upload(const sequence& from, const sequence& to) {
  if (shortage_ || call_.failure) return;
  const std::size_t bytes = from.element().size;
  const std::size_t begin = from.offset().low() * bytes;
  move({from.array()->memory(), {begin, begin + from.size().low() * bytes}}, *to.array()->memory(),
       to.offset().low() * bytes);
}

void pipeline::bound_staging() {
  if (newly_staged_ == 0) return;
  staged_.push_back({std::exchange(newly_staged_, 0), uploads_.last, call_.dependencies});
  // The work may be behind an event that this very thread is to set.
  if (foreign_events_outstanding() && std::ranges::none_of(hosts_, is_callers)) return;
  std::size_t bytes = 0;
  for (const staged_pass& each : staged_) bytes += each.bytes;
  // Small passes are bounded in number, since each keeps a library thread watching.
  for (; staged_.size() > 1 && (bytes > most_staged_bytes || staged_.size() > 64); staged_.pop_front()) {
    bytes -= staged_.front().bytes;
    call_.fail(staged_.front().uploaded->wait());
    if (const verdict_ptr& delivered = staged_.front().delivered; delivered && delivered->settle())
      call_.depend_on(delivered);
  }
}

error pipeline::pass(outline& described, const plan_body& body) {
  admit(call_, described);
  std::vector<stand_in> needed = stand_ins_for(call_, described.found);
  for (const stand_in& each : needed) {
    if (each.original->where() != place::device && std::ranges::count(hosts_, each.original, &stand_in::original) == 0)
      call_.fail(captured_host_view());
  }
  if (!shortage_) shortage_ = run(described, std::move(needed), body);
  taken_ = 0;
  if (shortage_) {
    release();
    return std::exchange(shortage_, {});
  }
  turn_ = 1 - turn_;
  if (!call_.failure) bound_staging();
  return {};
}

std::vector<stand_in> host_parts(call_state& self, operand_list inputs, operand_list outputs) {
  listing found;
  for (const sequence* in : inputs) {
    if (in != nullptr) found.add_loads(*in);
  }
  for (const sequence* out : outputs) {
    if (out != nullptr) found.add_stores(*out, out->element());
  }
  std::vector<stand_in> parts = stand_ins_for(self, found);
  std::erase_if(parts, [](const stand_in& each) { return each.original->where() == place::device; });
  return parts;
}

sequence host_temporary(call& self, const type& element, std::size_t size) {
  storage_ptr memory;
  if (!self.failed()) {
    // The context's own pool would keep the block, which is as large as the data.
    const auto owner = std::make_shared<pool>(self.state().context().driver);
    const result<storage_ptr> taken = storage::take(owner, (count(size) * element.size).high(), purpose::pinned, 0);
    self.fail(taken.error());
    memory = taken.value_or(nullptr);
    if (memory) memory->temporary = true;
  }
  return array_over(element, std::move(memory), size, {.on_host = true});
}

}  // namespace volley::detail
