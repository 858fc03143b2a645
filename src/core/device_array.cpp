#include <algorithm>
#include <utility>

#include <volley/core/command_queue.hpp>
#include <volley/detail/core/device_array.hpp>
#include <volley/detail/primitive/map.hpp>
#include <volley/range/iterator.hpp>

#include "core/adoption.hpp"
#include "core/call_state.hpp"
#include "core/construction.hpp"
#include "runtime/status.hpp"

namespace volley::detail {

namespace {

using array_ptr = std::shared_ptr<array_backing>;

array_ptr empty_array(const type& element, lineage origin) {
  return std::make_shared<array_backing>(element, nullptr, 0, std::move(origin));
}

/// Has `size` elements even if the call fails, so that what follows needs no checks.
array_ptr allocate(call& self, const type& element, std::size_t size, purpose use = purpose::data,
                   const queue_ptr& owner = nullptr) {
  const call_state& state = self.state();
  const bool on_host = use == purpose::pinned;
  if (size > std::numeric_limits<std::size_t>::max() / element.size) {
    self.fail({errc::out_of_memory,
               "cannot allocate " + std::to_string(size) + " elements of " + describe_bytes(element.size)});
  }
  storage_ptr memory;
  if (size != 0 && !self.failed()) {
    // The host writes pinned elements at once, so even a recorded body needs real ones.
    const auto taken = on_host ? storage::take(state.context().staging, size * element.size, use, 0)
                               : state.allocate_visible(size * element.size, use);
    self.fail(taken.error());
    memory = taken.value_or(nullptr);
  }
  return std::make_shared<array_backing>(element, std::move(memory), size,
                                         lineage{.queue = owner ? owner : state.queue, .on_host = on_host});
}

array_ptr constructed(call& self, const array_ptr& made) {
  lineage origin = finish_construction(self);
  return origin.dependency ? empty_array(made->element(), std::move(origin)) : made;
}

std::size_t known_size(call& self, const sequence& contents) {
  self.depend_on(contents.dependency());
  if (!contents.size().known()) {
    self.fail(
        {errc::invalid_argument, "a container's size must be known on the host: wait for the range's end with get()"});
  }
  return contents.size().high();
}

}  // namespace

device_array::device_array(const char* name, const type& element, std::size_t size, queue_ptr queue) {
  call self(name, std::move(queue));
  hold(constructed(self, allocate(self, element, size)));
}

device_array::device_array(const char* name, const type& element, const sequence& contents, queue_ptr queue) {
  call self(name, queue ? std::move(queue) : contents.origin().queue);
  const array_ptr made = allocate(self, element, known_size(self, contents));
  if (!self.failed()) map(self, contents, sequence(made));
  hold(constructed(self, made));
}

device_array device_array::pinned(const type& element, std::size_t size, queue_ptr queue) {
  call self("pinned_vector", std::move(queue));
  return constructed(self, allocate(self, element, size, purpose::pinned));
}

device_array device_array::adopted(const type& element, cl_mem buffer, std::size_t size, queue_ptr queue) {
  call self("adopt", std::move(queue));
  const call_state& state = self.state();
  const result<storage_ptr> shared = self.failed() ? state.failure : adopt_buffer(state.queue->context, buffer);
  self.fail(shared.error());
  const std::size_t bytes = shared ? (*shared)->memory()->bytes : 0;
  if (size > bytes / element.size) {
    self.fail({errc::out_of_range,
               "the buffer has " + describe_bytes(bytes) + ", too few for " + std::to_string(size) + " elements"});
  }
  storage_ptr memory = self.failed() ? nullptr : *shared;
  return constructed(self,
                     std::make_shared<array_backing>(element, std::move(memory), size, lineage{.queue = state.queue}));
}

device_array::device_array(device_array&& other) noexcept { *this = std::move(other); }

device_array& device_array::operator=(device_array&& other) noexcept {
  array_ptr taken = other.array_;
  const std::size_t capacity = other.capacity_;
  other.hold(empty_array(taken->element(), {.queue = other.queue()}));
  hold(std::move(taken), capacity);
  return *this;
}

void device_array::hold(array_ptr array, std::size_t capacity) {
  identity_.will_change();
  array_ = std::move(array);
  capacity_ = std::max(capacity, array_->size());
  identity_.hold(sequence(array_));
}

void device_array::clear() {
  identity_.will_change();
  array_->resize(0);
}

cl_mem device_array::buffer() const {
  if (!array_->memory() || array_->memory()->chain() != 0) return nullptr;
  disclose(array_->memory());
  return array_->memory()->buffer();
}

void* device_array::host() const { return array_->memory() ? array_->memory()->host() : nullptr; }

error device_array::failure() const {
  if (const verdict_ptr& creation = array_->origin().dependency) return creation->failure();
  return array_->memory() ? array_->memory()->failures.failure() : error();
}

void device_array::clear_failure() {
  if (array_->origin().dependency) hold(empty_array(array_->element(), {.queue = queue()}));
  if (array_->memory()) array_->memory()->failures.clear();
}

std::size_t device_array::index_of(call& self, const cursor& at) const {
  self.depend_on(at.index.dependency());
  if (at.from != array_) self.fail({errc::invalid_argument, "the position is not one of this vector's"});
  if (!at.index.known())
    self.fail({errc::invalid_argument, "the position must be known on the host: wait for it with get()"});
  return at.index.high();
}

std::pair<std::size_t, std::size_t> device_array::part_between(call& self, const cursor& first,
                                                               const cursor& last) const {
  const std::size_t start = index_of(self, first);
  const std::size_t end = index_of(self, last);
  if (end < start && start <= size()) {
    self.fail({errc::invalid_argument,
               "the range starts at " + std::to_string(start) + ", after its end at " + std::to_string(end)});
  }
  return {start, end - start};
}

void device_array::check_context(call& self) const {
  if (self.state().queue->context != queue()->context)
    self.fail({errc::invalid_argument, "the vector belongs to another context than the queue"});
}

// The new storage would stay empty, since the body's calls do not run.
void device_array::check_may_move(call& self) const {
  if (identity_.is_outside_recording())
    self.fail(
        {errc::invalid_argument, "a vector from outside cannot get other storage in a recorded body: do that before"});
}

void device_array::splice(call& self, std::size_t first, std::size_t erased, const sequence& inserted) {
  check_context(self);
  const std::size_t added = known_size(self, inserted);
  const std::size_t old_size = size();
  if (first > old_size || erased > old_size - first) {
    self.fail({errc::out_of_range, "the position is outside a vector of " + std::to_string(old_size) + " elements"});
  }
  if (self.failed()) return;
  const sequence old(array_);
  const sequence tail = old.drop(first + erased);
  const std::size_t new_size = (count(old_size - erased) + added).high();
  // In place only where a single write does it, so that a refusal leaves everything as it was.
  if (new_size <= capacity_ && !array_->origin().dependency && (added == 0 || tail.size().high() == 0)) {
    identity_.will_change();
    array_->resize(std::max(old_size, new_size));
    map(self, added != 0 ? inserted : tail, sequence(array_).drop(first));
    array_->resize(self.failed() ? old_size : new_size);
    if (self.failed() && !self.state().changed_data) self.state().outputs.clear();
    return;
  }

  check_may_move(self);
  // Doubling makes a run of appends linear, but is not worth failing for.
  const std::size_t element_bytes = array_->element().size;
  const context_state& context = self.state().context();
  const std::size_t room =
      std::min(context.memory->spare_bytes() / 2, context.driver->device().max_buffer_bytes) / element_bytes;
  const std::size_t capacity = std::max(new_size, new_size <= capacity_ ? capacity_ : std::min(2 * old_size, room));
  const array_ptr grown = allocate(self, array_->element(), capacity, purpose::data, queue());
  if (self.failed()) return;
  const sequence target(grown);
  if (first != 0) map(self, old.first(first), target);
  map(self, inserted, target.drop(first));
  if (tail.size().high() != 0) map(self, tail, target.drop(first + added));
  if (self.failed()) {
    self.state().changed_data = false;  // Only the new storage was written.
    return;
  }
  grown->resize(new_size);
  hold(grown, capacity);
}

void device_array::reallocate(call& self, std::size_t capacity) {
  check_context(self);
  if (capacity == capacity_) return;
  check_may_move(self);
  const array_ptr moved = allocate(self, array_->element(), capacity, purpose::data, queue());
  if (size() != 0 && !self.failed()) map(self, sequence(array_), sequence(moved));
  if (self.failed()) return;
  moved->resize(size());
  hold(moved, capacity);
}

}  // namespace volley::detail
