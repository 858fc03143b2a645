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

storage_ptr storage::placeholder(std::uint64_t chain, std::size_t bytes, purpose use) {
  auto wanted = std::make_unique<block>();
  wanted->bytes = bytes;
  wanted->use = use;
  auto made = std::make_shared<storage>(nullptr, nullptr, std::move(wanted));
  made->where_ = use == purpose::pinned ? place::pinned : place::device;
  made->chain_ = chain;
  made->temporary = true;
  return made;
}

void storage::borrow(const storage* real) {
  memory_ = real != nullptr ? real->memory_ : block_.get();
  host_ = real != nullptr ? real->host_ : nullptr;
  if (real != nullptr && !context_) context_ = real->context_;
}

void storage::take_over(storage& real) {
  borrow(&real);
  block_ = std::move(real.block_);
  owner_ = std::move(real.owner_);
  chain_ = 0;
  temporary = false;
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
  const event_ptr writer = memory_->order.writer;
  lock.unlock();
  if (error failure = writer ? writer->wait() : error()) return failure;
  return context_->read_now(buffer(), to, bytes);
}

}  // namespace volley::detail
