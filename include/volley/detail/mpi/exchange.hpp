#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>

#include <volley/algorithm/copy.hpp>
#include <volley/container/pinned_vector.hpp>
#include <volley/detail/mpi/group.hpp>

// Moves slices of device vectors between all ranks, in rounds through two blocks of pinned memory.
namespace volley::detail::mpi {

/// A vector's slice for or from rank `r` goes from the `r`th cut to the next.
struct routes {
  routes(group& ranks, numbers cuts) : sent(std::move(cuts)) {
    numbers sizes(ranks.size());
    for (std::size_t rank = 0; rank < sizes.size(); ++rank) sizes[rank] = sent[rank + 1] - sent[rank];
    numbers coming = ranks.trade(sizes);
    sources = std::ranges::count_if(coming, [](std::uint64_t size) { return size != 0; });
    received.resize(sent.size());
    std::partial_sum(coming.begin(), coming.end(), received.begin() + 1);
    sizes[ranks.rank()] = 0;
    longest = ranks.largest(std::ranges::max(sizes));
  }

  numbers sent;
  numbers received;
  /// The ranks from which this one gets elements, itself included.
  std::ptrdiff_t sources = 0;
  /// Of the slices that travel between any two ranks.
  std::uint64_t longest = 0;
};

/// Up to `most` elements of each slice but this rank's own, from its element `done` on.
inline parcels parcels_of(const group& ranks, const numbers& cuts, std::size_t done, std::size_t most) {
  parcels round;
  for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
    round.add(rank == ranks.rank() ? 0 : std::min(most, minus_or_zero(cuts[rank + 1] - cuts[rank], done)));
  }
  return round;
}

/// A new vector of the slices that the ranks have for this one, in their order. It is whole if all is well afterwards.
template <class T>
vector<T> exchanged(group& ranks, const routes& plan, const vector<T>& old, const command_queue& queue) {
  const std::size_t most = ranks.message_size<T>(ranks.size());
  const auto block_for = [&](const numbers& cuts) {
    return pinned_vector<T>(static_cast<std::size_t>(parcels_of(ranks, cuts, 0, most).total()), uninitialized, queue);
  };
  vector<T> fresh(plan.received.back(), uninitialized, old.queue());
  pinned_vector<T> outbox = block_for(plan.sent);
  pinned_vector<T> inbox = block_for(plan.received);
  for (const error& each : {fresh.error(), outbox.error(), inbox.error()}) ranks.fail(each);
  if (!ranks.all_well()) return fresh;

  const auto move = [&](auto& from, auto start, auto size, auto& to, auto target) {
    if (size == 0) return;
    const auto first = from.begin() + static_cast<std::ptrdiff_t>(start);
    ranks.await(volley::copy(first, first + static_cast<std::ptrdiff_t>(size),
                             to.begin() + static_cast<std::ptrdiff_t>(target), queue));
  };
  const std::size_t own = ranks.rank();
  move(old, plan.sent[own], plan.sent[own + 1] - plan.sent[own], fresh, plan.received[own]);
  for (std::size_t done = 0; done < plan.longest && ranks.all_well(); done += most) {
    const parcels sent = parcels_of(ranks, plan.sent, done, most);
    const parcels received = parcels_of(ranks, plan.received, done, most);
    for (std::size_t to = 0; to < ranks.size(); ++to)
      move(old, plan.sent[to] + done, sent.sizes[to], outbox, sent.starts[to]);
    ranks.trade(outbox.data(), sent, inbox.data(), received);
    for (std::size_t from = 0; from < ranks.size(); ++from) {
      move(inbox, received.starts[from], received.sizes[from], fresh, plan.received[from] + done);
    }
  }
  return fresh;
}

}  // namespace volley::detail::mpi
