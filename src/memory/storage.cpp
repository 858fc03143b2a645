#include "memory/storage.hpp"

#include "runtime/recycled.hpp"

namespace volley::detail {

result<storage_ptr> storage::take(const pool_ptr& from, std::size_t bytes, purpose use, queue_id queue) {
  result<block_ptr> taken = from->take(bytes, use, queue);
  if (!taken) return taken.error();
  return make_recycled<storage>(from, from->context(), *std::move(taken));
}

storage_ptr storage::adopt(driver_context_ptr context, foreign_buffer buffer) {
  auto memory = std::make_unique<block>();
  memory->buffer = std::move(buffer.handle);
  memory->bytes = buffer.bytes;
  auto adopted = std::make_shared<storage>(nullptr, std::move(context), std::move(memory));
  adopted->aligned = buffer.aligned;
  return adopted;
}

storage::storage(pool_ptr owner, driver_context_ptr context, block_ptr memory)
    : where_(memory->host ? place::pinned : place::device),
      owner_(std::move(owner)),
      context_(std::move(context)),
      block_(std::move(memory)),
      host_(block_->host.get()) {}

// Read-only ranges are never stored to: their types forbid it.
storage::storage(place where, const void* host)
    : where_(where), host_(static_cast<std::byte*>(const_cast<void*>(host))) {}

storage::~storage() {
  if (owner_) owner_->give_back(std::move(block_));
}

error storage::read_now(void* to, std::size_t bytes) const {
  std::unique_lock lock(context_->ordering());
  const event_ptr writer = block_->order.writer;
  lock.unlock();
  if (error failure = writer ? writer->wait() : error()) return failure;
  return context_->read_now(buffer(), to, bytes);
}

}  // namespace volley::detail
