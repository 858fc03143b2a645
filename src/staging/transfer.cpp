#include "staging/transfer.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <optional>
#include <vector>

#include "runtime/verdict.hpp"
#include "staging/host_copy.hpp"
#include "staging/late_writes.hpp"

namespace volley::detail {

namespace {

constexpr std::size_t chunk_bytes = std::size_t{8} << 20;
/// Chunks on their way at once, where waiting is allowed.
constexpr std::size_t chunks_in_flight = 2;

/// An upload of up to this much is cheaper to copy twice than to wait for.
constexpr std::size_t small_bytes = std::size_t{64} << 10;

bool shares_memory(const storage& device) { return device.context()->device().shares_host_memory; }

/// `untracked` is the history of the user's memory.
error copy_directly(const staged_transfer& by, storage& host, const interval& bytes, storage& device,
                    std::size_t offset, bool to_device, history untracked = {}) {
  const std::array<buffer_use, 2> uses{{{&device.memory()->order, to_device},
                                        {host.memory() != nullptr ? &host.memory()->order : &untracked, !to_device}}};
  std::byte* at = host.host() + bytes.begin;
  const error failure = to_device ? by.queue.upload(device.buffer(), offset, at, bytes.size(), {uses, &by.last})
                                  : by.queue.download(at, device.buffer(), offset, bytes.size(), {uses, &by.last});
  by.queue.flush();
  return failure || host.where() != place::caller ? failure : by.last->wait();
}

/// Copies borrowed memory where it lies, and has later transfers of it follow.
error copy_after(const staged_transfer& by, storage& host, const interval& bytes, storage& device, std::size_t offset,
                 bool to_device, history earlier) {
  if (error failure = copy_directly(by, host, bytes, device, offset, to_device, std::move(earlier))) return failure;
  auto done = std::make_shared<verdict>(std::initializer_list<verdict_ptr>{}, by.last, nullptr);
  late_writes::add(
      {late_writes::next_number(), host.addresses(bytes), {}, std::move(done), by.last, device.context(), to_device});
  return {};
}

/// The commands that a download to borrowed memory must follow, unless another context or a library thread has yet to
/// reach that memory.
std::optional<history> commands_reaching(const interval& addresses, const storage& device) {
  history earlier;
  for (const late_writes::write& each : late_writes::overlapping(addresses)) {
    if (each.context != device.context()) return std::nullopt;
    earlier.readers.push_back(each.command);
  }
  return earlier;
}

error upload_in_chunks(const staged_transfer& by, storage& device, std::size_t offset, const storage& host,
                       const interval& bytes) {
  std::deque<event_ptr> in_flight;
  for (std::size_t done = 0; done < bytes.size(); done += chunk_bytes) {
    if (host.where() == place::caller && in_flight.size() == chunks_in_flight) {
      if (error failure = in_flight.front()->wait()) return failure;
      in_flight.pop_front();
    }
    const std::size_t size = std::min(chunk_bytes, bytes.size() - done);
    const result<storage_ptr> staged = storage::take(by.staging, size, purpose::pinned, 0);
    if (!staged) return staged.error();
    copy_in_parallel((*staged)->host(), host.host() + bytes.begin + done, size);
    if (error failure = copy_directly(by, **staged, {0, size}, device, offset + done, true)) return failure;
    in_flight.push_back(by.last);
  }
  return {};
}

// Parts that an earlier download has yet to deliver come from that download's staging block instead.
error upload_borrowed(const staged_transfer& by, storage& device, std::size_t offset, storage& host,
                      const interval& bytes) {
  const interval wanted = host.addresses(bytes);
  std::vector<interval> missing{wanted};
  std::vector<late_writes::write> newest_first = late_writes::overlapping(wanted);
  std::ranges::reverse(newest_first);
  for (const late_writes::write& write : newest_first) {
    if (write.only_reads) continue;
    if (std::ranges::none_of(missing, [&](const interval& part) { return part.overlaps(write.addresses); })) continue;
    const storage_ptr staged = write.staged.lock();
    const bool is_direct = write.context == device.context();
    if (!is_direct && (!staged || staged->context() != device.context())) {
      write.done->settle();
      continue;
    }
    if (!is_direct) by.dependencies = both(by.dependencies, write.done);
    for (const interval& part : std::exchange(missing, {})) {
      if (!part.overlaps(write.addresses)) {
        missing.push_back(part);
        continue;
      }
      const interval shared{std::max(part.begin, write.addresses.begin), std::min(part.end, write.addresses.end)};
      missing.insert(missing.end(), {{part.begin, shared.begin}, {shared.end, part.end}});
      const interval from{shared.begin - write.addresses.begin, shared.end - write.addresses.begin};
      const std::size_t skipped = shared.begin - wanted.begin;
      const interval own{bytes.begin + skipped, bytes.begin + skipped + shared.size()};
      const error failure = is_direct ? copy_after(by, host, own, device, offset + skipped, true, {write.command, {}})
                                      : copy_directly(by, *staged, from, device, offset + skipped, true);
      if (failure) return failure;
    }
  }
  for (const interval& part : missing) {
    const std::size_t skipped = part.begin - wanted.begin;
    const interval from{bytes.begin + skipped, bytes.begin + skipped + part.size()};
    if (part.size() == 0) continue;
    const error failure = shares_memory(device) ? copy_after(by, host, from, device, offset + skipped, true, {})
                                                : upload_in_chunks(by, device, offset + skipped, host, from);
    if (failure) return failure;
  }
  return {};
}

result<verdict_ptr> download_chunk(const staged_transfer& by, const storage& host, const interval& bytes,
                                   storage& device, std::size_t offset) {
  const result<storage_ptr> staged = storage::take(by.staging, bytes.size(), purpose::pinned, 0);
  if (!staged) return staged.error();
  if (error failure = copy_directly(by, **staged, {0, bytes.size()}, device, offset, false)) return failure;
  const interval addresses = host.addresses(bytes);
  const std::uint64_t number = late_writes::next_number();
  auto deliver = [to = host.host() + bytes.begin, size = bytes.size(), from = *staged, addresses, number] {
    late_writes::await(addresses, number);
    copy_in_parallel(to, from->host(), size);
    return error();
  };
  auto done =
      std::make_shared<verdict>(std::initializer_list<verdict_ptr>{by.dependencies}, by.last, std::move(deliver));
  if (host.where() == place::borrowed) {
    late_writes::add({number, addresses, *staged, done});
    settle_in_background(done);
  }
  return done;
}

}  // namespace

storage lent(const storage& host, const interval& bytes, const device_facts& device) {
  if (host.where() != place::caller) return {host.where(), host.host()};
  late_writes::await(host.addresses(bytes));
  return {device.shares_host_memory ? place::pinned : place::borrowed, host.host()};
}

error staged_transfer::upload(storage& device, std::size_t device_offset, storage& host, const interval& bytes) const {
  if (host.where() == place::borrowed) return upload_borrowed(*this, device, device_offset, host, bytes);
  if (host.where() == place::caller) late_writes::await(host.addresses(bytes));
  // The work before it may be behind an event that this very thread is to set.
  const bool may_wait = bytes.size() > (foreign_events_outstanding() ? chunk_bytes : small_bytes);
  if (host.where() == place::pinned || (shares_memory(device) && may_wait))
    return copy_directly(*this, host, bytes, device, device_offset, true);
  return upload_in_chunks(*this, device, device_offset, host, bytes);
}

error staged_transfer::download(storage& host, const interval& bytes, storage& device,
                                std::size_t device_offset) const {
  const bool waits = host.where() == place::caller;
  if (waits) {
    late_writes::await(host.addresses(bytes));
    if (dependencies && dependencies->settle()) return {};
  }
  if (host.where() == place::pinned || (waits && shares_memory(device)))
    return copy_directly(*this, host, bytes, device, device_offset, false);
  if (shares_memory(device) && drop_if_well(dependencies)) {
    if (std::optional<history> earlier = commands_reaching(host.addresses(bytes), device))
      return copy_after(*this, host, bytes, device, device_offset, false, *std::move(earlier));
  }

  std::deque<verdict_ptr> in_flight;
  error failure;
  const auto land_oldest = [&] {
    const error landed = waits ? in_flight.front()->settle() : error();
    if (!failure) failure = landed;
    if (!waits) dependencies = both(dependencies, in_flight.front());
    in_flight.pop_front();
  };
  for (std::size_t at = bytes.begin; at < bytes.end && !failure; at += chunk_bytes) {
    const result<verdict_ptr> chunk = download_chunk(*this, host, {at, std::min(at + chunk_bytes, bytes.end)}, device,
                                                     device_offset + (at - bytes.begin));
    chunk ? in_flight.push_back(*chunk) : static_cast<void>(failure = chunk.error());
    if (in_flight.size() == chunks_in_flight) land_oldest();
  }
  while (!in_flight.empty()) land_oldest();
  return failure;
}

}  // namespace volley::detail
