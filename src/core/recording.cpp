#include "core/recording.hpp"

#include <algorithm>
#include <atomic>
#include <string>

#include "core/adoption.hpp"
#include "ir/node.hpp"
#include "ir/tensor.hpp"

namespace volley::detail {
namespace {

std::uint64_t next_chain() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

std::shared_ptr<holding> container_of(const storage_ptr& memory) {
  std::shared_ptr<holding> last = holder_of(memory).lock();
  return last && last->memory == memory.get() ? last : nullptr;
}

}  // namespace

holder::holder() : state_(make_recycled<holding>()) {
  if (recording::live != nullptr) state_->made_in = recording::live->chain;
}

bool holder::is_outside_recording() const {
  return recording::live != nullptr && recording::live->chain != state_->made_in;
}

void holder::will_change() const {
  if (is_outside_recording()) recording::live->bind(state_);
}

void holder::hold(const sequence& elements) {
  // An image object is no plain array.
  const storage_ptr memory = elements.array() != nullptr
                                 ? elements.array()->memory()
                                 : tensor_of(elements).memory.load(parameter(index_type()))->operands[0]->memory;
  state_->elements = elements.from();
  state_->memory = memory.get();
  if (memory) holder_of(memory) = state_;
}

bool bound_container::has_changed() const {
  const std::shared_ptr<holding> now = container.lock();
  return now && (now->elements.lock() != elements || elements->extent().high() != size);
}

constinit thread_local recording* recording::live = nullptr;

recording::recording(queue_ptr on) : chain(next_chain()), queue(std::move(on)) {}

error recording::refuse(std::string_view what, std::string_view mend) {
  if (live == nullptr) return {};
  error why(errc::invalid_argument, std::string(what) + " cannot be recorded: " + std::string(mend));
  live->failures_.push_back(failed_verdict(why));
  return why;
}

void recording::join(call_state& self) {
  self.recorded_in = this;
  self.chain = chain;
  if (!queue) queue = self.queue;
  if (self.queue->context != queue->context)
    self.fail(
        {errc::invalid_argument, "its queue belongs to another context than the chain's: name the chain's queue"});
}

void recording::leave(const call_state& self) {
  if (self.failure) {
    failures_.push_back(self.refused_with ? self.refused_with : failed_verdict(self.failure));
    // In case `or_else` takes the call over.
    steps.erase(steps.end() - static_cast<std::ptrdiff_t>(std::min(self.recorded_steps, steps.size())), steps.end());
  } else {
    dependency = both(dependency, self.dependencies);
  }
}

storage_ptr recording::placeholder(std::size_t bytes, purpose use) {
  storage_ptr made = storage::placeholder(chain, bytes, use);
  placeholders_.push_back(made);
  return made;
}

void recording::add(call_state& self, recorded_step step) {
  for (const access& use : step.accesses) {
    if (use.memory->where() == place::caller) self.fail(plain_host_range());
    self.admit(use);
    const std::shared_ptr<holding> container = container_of(use.memory);
    if (container && container->made_in != chain) bind(container);
  }
  if (self.failure) return;
  steps.push_back(std::move(step));
  ++self.recorded_steps;
}

void recording::bind(const std::shared_ptr<holding>& container) {
  const auto is_it = [&](const bound_container& each) { return each.container.lock() == container; };
  const std::shared_ptr<const backing> elements = container->elements.lock();
  if (elements && std::ranges::none_of(containers, is_it))
    containers.push_back({container, elements, elements->extent().high()});
}

error recording::check_containers() {
  error failure;
  for (const bound_container& each : containers) {
    if (!each.has_changed()) continue;
    failure = {errc::invalid_argument,
               "a container from outside ends the body with other storage or another size: swap it an even number of "
               "times, and resize it before recording"};
    // Nothing has run, so its elements are still there.
    if (const array_backing* array = each.elements->as_array(); array == each.elements.get())
      const_cast<array_backing*>(array)->resize(each.size);  // NOLINT(cppcoreguidelines-pro-type-const-cast)
  }
  return failure;
}

error recording::conclude() {
  error failure = check_containers();
  const auto first = std::ranges::find_if(failures_, [](const verdict_ptr& each) { return !each->dismissed; });
  if (first != failures_.end()) failure = (*first)->failure();
  for (const std::weak_ptr<storage>& each : placeholders_) {
    const storage_ptr memory = each.lock();
    const std::shared_ptr<holding> container = memory ? container_of(memory) : nullptr;
    if (!container) continue;
    const result<storage_ptr> real = storage::take(queue->context->memory, memory->wanted().bytes, purpose::data, 0);
    if (!failure) failure = real.error();
    if (real) memory->take_over(**real);
    if (failure) memory->failures.add({0, memory->wanted().bytes}, failed_verdict(failure));
    bind(container);
  }
  return failure;
}

}  // namespace volley::detail
