#include <algorithm>
#include <array>
#include <cstdio>
#include <tuple>
#include <utility>

#include <volley/core/command_queue.hpp>

#include "core/call_state.hpp"
#include "core/recording.hpp"
#include "ir/node.hpp"
#include "runtime/background.hpp"
#include "runtime/status.hpp"
#include "runtime/system.hpp"
#include "runtime/timeline.hpp"

namespace volley::detail {

namespace {

using status_words = std::array<std::uint64_t, 1 + fault_numbers>;

/// Null if no kernel of the call reports faults.
std::function<error()> status_reader(const call_state& ended) {
  if (!ended.status) return nullptr;
  return [name = ended.name, status = ended.status]() -> error {
    status_words words{};
    if (error failure = status->context()->read_now(status->buffer(), words.data(), sizeof words))
      return within(name, failure);
    if (words[0] == 0) {
      status->memory()->epoch = 1;
      return {};
    }
    // The kind is a 32-bit word at the start, whichever end of the 64 that is.
    const auto word = static_cast<std::uint32_t>(words[0] | words[0] >> 32U);
    const error found = describe_fault(static_cast<fault>(word & 0xFFU), std::span(words).subspan(1));
    const char* step = call_of_fault(word);
    return within(name, step != nullptr ? within(step, found) : found);
  };
}

/// Of a call that was not refused. It settles even if nobody asks, or marks and logs would grow without end.
verdict_ptr outcome_of(const call_state& ended) {
  if (!ended.failure && !ended.dependencies && !ended.status && !ended.context().driver->may_skip()) return nullptr;
  verdict_ptr dependencies =
      ended.failure ? both(ended.dependencies, failed_verdict(ended.failure)) : ended.dependencies;
  // A driver also skips commands that merely stand behind those that waited for a failed event, on any queue.
  const verdict_ptr foreign = ended.last ? ended.context().driver->foreign_outcome() : nullptr;
  const bool may_be_skipped = foreign && foreign != dependencies;
  if (!ended.status && !may_be_skipped && (!dependencies || dependencies->settles_unasked())) return dependencies;
  auto outcome =
      std::make_shared<verdict>(std::initializer_list<verdict_ptr>{dependencies}, ended.last, status_reader(ended));
  settle_in_background(outcome);
  return outcome;
}

queue_ptr usual_queue() {
  return recording::live != nullptr && recording::live->queue ? recording::live->queue : inside::state(default_queue());
}

}  // namespace

std::string choices::choice::describe() const {
  if (!kernels) return strategy;
  return std::string(strategy) + " (" + name_of(*kernels) + " kernels" + (smaller_tile ? ", smaller tile)" : ")");
}

bool choices::add(const choice& latest) {
  const bool is_new = std::ranges::find(made, latest) == made.end();
  if (is_new) made.push_back(latest);
  return is_new;
}

void call_state::fail(const error& why) {
  if (!failure && why) failure = within(name, why);
}

void call_state::add_dependency(const verdict_ptr& dependency) {
  if (!failure) failure = dependency->failure();
  dependencies = both(dependencies, dependency);
}

void call_state::admit(const access& use) {
  const driver_context* owner = use.memory->context();
  if (!failure && owner != nullptr && owner != context().driver.get()) {
    fail({errc::invalid_argument, "a container or a future belongs to another context than the queue"});
  }
  if (use.memory->chain() != 0 && use.memory->chain() != chain) fail(used_outside_body());
  if (!use.writes && recorded_in == nullptr) depend_on(use.memory->failures.under(use.bytes));
}

void call_state::wrote(const access& use) {
  if (use.memory->temporary) return;
  changed_data = true;
  use.memory->failures.overwritten(use.bytes, use.touched);
  abandon(use);
}

void call_state::abandon(const access& use) {
  if (use.memory->temporary || recorded_in != nullptr) return;
  access* previous = outputs.empty() ? nullptr : &outputs.back();
  const bool continues = previous != nullptr && previous->memory == use.memory &&
                         use.bytes.begin <= previous->bytes.end && previous->bytes.begin <= use.bytes.end;
  if (continues) {
    previous->bytes = {std::min(previous->bytes.begin, use.bytes.begin), std::max(previous->bytes.end, use.bytes.end)};
  } else {
    outputs.push_back(use);
  }
}

result<storage_ptr> call_state::allocate_visible(std::size_t bytes, purpose use) const {
  if (recorded_in != nullptr) return recorded_in->placeholder(bytes, use);
  const bool is_pinned = use == purpose::pinned;
  return storage::take(is_pinned ? context().staging : context().memory, bytes, use, is_pinned ? 0 : driver().id());
}

result<storage_ptr> call_state::allocate(std::size_t bytes, purpose use) const {
  result<storage_ptr> taken = allocate_visible(bytes, use);
  if (taken) (*taken)->temporary = true;
  return taken;
}

result<storage_ptr> call_state::status_buffer() {
  if (status) return status;
  result<storage_ptr> taken = allocate(sizeof(status_words), purpose::zeroed);
  if (!taken) return taken;
  // The block counts as cleared again only once it has been read and has no fault.
  if (block& memory = *(*taken)->memory(); std::exchange(memory.epoch, 0) == 0) {
    const buffer_use use{&memory.order, true};
    if (error refusal = driver().zero(memory.buffer.get(), memory.bytes, {{&use, 1}, &last})) return refusal;
  }
  return status = *taken;
}

void call_state::log(const std::string& line) const {
  if (context().logs) std::fputs(("volley: " + std::string(name) + ": " + line + "\n").c_str(), stderr);
}

call::call(const char* name, queue_ptr queue) : state_(new call_state(name, queue ? std::move(queue) : usual_queue())) {
  state_->interrupted = std::exchange(live_trace, nullptr);
  state_->is_traced = state_->queue->is_traced;
  if (state_->is_traced) timeline::begin("call", name);
  if (state_->queue->failure) state_->failure = state_->queue->failure;
  if (background::is_abandoned())
    fail({errc::unsupported,
          is_windows ? "the program is exiting, and the driver's threads are gone: call before main ends"
                     : "the child of a fork cannot use its parent's driver: call exec, or fork before any call"});
  recording::live != nullptr ? recording::live->join(*state_) : state_->depend_on(state_->queue->awaited());
}

[[gnu::flatten]] call::~call() {
  live_trace = state_->interrupted;
  if (state_->recorded_in != nullptr) state_->recorded_in->leave(*state_);
  if (state_->is_traced) timeline::end();
}

void call::fail(const error& why) { state_->fail(why); }
bool call::failed() const { return bool(state_->failure); }
void call::depend_on(const verdict_ptr& dependency) { state_->depend_on(dependency); }

bool call::tries(const std::function<void()>& attempt) {
  call_state& now = *state_;
  const bool may_go_back = !now.failure && !now.changed_data;
  auto before = std::tuple(now.dependencies, now.outputs, now.temporary_bytes);
  attempt();
  if (!may_go_back || now.changed_data || now.failure != errc::out_of_memory) return true;
  now.log("not that way: " + std::exchange(now.failure, {}).message());
  std::tie(now.dependencies, now.outputs, now.temporary_bytes) = std::move(before);
  now.report.fell_back = true;
  return false;
}

sequence call::temporary(const type& element, const count& size) {
  storage_ptr memory;
  if (!failed() && size.high() != 0) {
    const std::size_t bytes = (count(size.high()) * element.size).high();
    const result<storage_ptr> taken = state_->allocate(bytes, purpose::data);
    fail(taken.error());
    memory = taken.value_or(nullptr);
    if (size.high() > 1) state_->temporary_bytes += bytes;
  }
  return array_over(element, std::move(memory), size.high()).first(size);
}

term call::value_of(const sequence& cell) const {
  if (failed()) return failed_term(cell.element(), state_->failure);
  cell.array()->memory()->home = state_->queue;
  return cell_value(cell.element(), cell.array()->memory());
}

queue_ptr queue_behind(const term& value) {
  queue_ptr found;
  contains(*value, [&](const node& at) { return at.cell && (found = at.cell->home.lock()); });
  return found;
}

[[gnu::flatten]] operation_ptr call::finish() {
  call_state& ended = *state_;
  operation_ptr work = std::move(ended.work);
  work->refused = ended.failure && !ended.changed_data;
  if (ended.last) ended.driver().flush();
  // `or_else` does not wait for what it takes over.
  if (work->refused && ended.reads_borrowed && !foreign_events_outstanding()) static_cast<void>(ended.last->wait());
  if (ended.last && (!work->refused || ended.reads_borrowed)) work->events.push_back(ended.last);
  if (work->refused) {
    work->outcome = failed_verdict(ended.failure);
    work->outcome->dismissible = true;
    ended.refused_with = work->outcome;
  } else if (ended.recorded_in == nullptr) {
    work->outcome = outcome_of(ended);
  }
  work->is_recorded = ended.recorded_in != nullptr;
  if (work->outcome && !work->is_recorded) {
    for (const access& output : ended.outputs) output.memory->failures.add(output.bytes, work->outcome);
    ended.queue->record(work->outcome);
  }
  work->queue = std::move(ended.queue);
  return work;
}

}  // namespace volley::detail
