#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <span>
#include <string>

#include <volley/algorithm/copy.hpp>
#include <volley/algorithm/distance.hpp>
#include <volley/algorithm/histogram.hpp>
#include <volley/algorithm/inclusive_scan.hpp>
#include <volley/algorithm/reduce.hpp>
#include <volley/container/pinned_vector.hpp>
#include <volley/detail/mpi/group.hpp>

// The calls in which each rank folds its part, and only the results travel. The user's function runs on devices alone.
namespace volley::detail::mpi {

/// Waits for a size that is pending.
template <class R>
std::size_t size_of(group& ranks, R& elements, const command_queue& queue) {
  std::size_t size = 0;
  ranks.await(volley::distance(elements, queue), size);
  return size;
}

/// The folds of the parts that are not empty, in the order of their ranks.
template <class Sum>
struct totals {
  pinned_vector<Sum> values;
  std::ptrdiff_t before_own = 0;
  std::ptrdiff_t size = 0;
};

/// `op` has no known identity, so a part's fold starts from its first element.
template <class Sum, class Iterator, class Op>
totals<Sum> gather_totals(group& ranks, const Iterator& first, std::size_t size, const Op& op,
                          const command_queue& queue) {
  totals<Sum> all{pinned_vector<Sum>(ranks.size(), uninitialized, queue)};
  ranks.fail(all.values.error());
  if (!ranks.all_well()) return all;

  const auto own = all.values.begin() + static_cast<std::ptrdiff_t>(ranks.rank());
  if (size != 0 && ranks.await(volley::copy(first, first + 1, own, queue))) {
    ranks.await(volley::reduce(first + 1, first + static_cast<std::ptrdiff_t>(size), *own, op, queue), *own);
  }
  numbers sizes(ranks.size(), size);
  ranks.gather(sizes.data());
  ranks.gather(all.values.data());
  for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
    if (rank == ranks.rank()) all.before_own = all.size;
    if (sizes[rank] != 0) all.values.data()[all.size++] = all.values[rank];
  }
  return all;
}

template <class R, class Init, class Op = std::plus<>>
result<value_of_t<Init>> reduce(group ranks, const command_queue& queue, R& part, const Init& init, const Op& op = {}) {
  auto [values, before_own, size] =
      gather_totals<value_of_t<Init>>(ranks, std::begin(part), size_of(ranks, part, queue), op, queue);
  if (!ranks.all_well()) return ranks.failure();

  // Devices may round differently, and ranks that got different sums would go different ways.
  if (ranks.rank() == 0) ranks.await(volley::reduce(values.begin(), values.begin() + size, init, op, queue), values[0]);
  ranks.broadcast(std::span(values.data(), 1));
  if (!ranks.all_well()) return ranks.failure();
  return values[0];
}

template <class R, class Out, class Op = std::plus<>>
result<void> inclusive_scan(group ranks, const command_queue& queue, R& part, Out& out, const Op& op = {}) {
  const std::size_t size = size_of(ranks, part, queue);
  if (const std::size_t room = size_of(ranks, out, queue); room < size) {
    ranks.fail({errc::out_of_range,
                "the output has room for " + std::to_string(room) + " of " + std::to_string(size) + " elements"});
  }
  auto earlier = gather_totals<sum_t<range_value_t<R&>>>(ranks, std::begin(part), size, op, queue);
  if (!ranks.all_well()) return ranks.failure();

  const auto carry = earlier.values.begin();
  if (earlier.before_own > 1)
    ranks.await(volley::reduce(carry + 1, carry + earlier.before_own, *carry, op, queue), *carry);
  // `out` may be `part`, so no rank writes until all are ready to.
  if (!ranks.all_well()) return ranks.failure();
  if (earlier.before_own == 0) {
    ranks.await(volley::inclusive_scan(part, out, op, queue));
  } else {
    ranks.await(volley::inclusive_scan(part, out, op, *carry, queue));
  }
  return ranks.outcome();
}

template <class R, class Counts, class Lower, class Upper>
result<void> histogram(group ranks, const command_queue& queue, R& part, Counts& counts, Lower lower, Upper upper) {
  pinned_vector<std::uint64_t> bins(size_of(ranks, counts, queue), uninitialized, queue);
  ranks.await(volley::histogram(part, bins, lower, upper, queue));
  ranks.require_same(bins.size(), "the number of bins");
  ranks.require_same(std::array{static_cast<double>(lower), static_cast<double>(upper)}, "the bounds");
  if (!ranks.all_well()) return ranks.failure();

  ranks.add_up({bins.data(), bins.size()});
  if (ranks.all_well()) ranks.await(volley::copy(bins, counts, queue));
  return ranks.outcome();
}

}  // namespace volley::detail::mpi
