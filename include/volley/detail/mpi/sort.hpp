#pragma once

#include <string>
#include <tuple>
#include <utility>

#include <volley/algorithm/sort.hpp>
#include <volley/algorithm/sort_by_key.hpp>
#include <volley/detail/mpi/cuts.hpp>
#include <volley/detail/mpi/exchange.hpp>

namespace volley::detail::mpi {

/// `sort_own()` is a stable sort of this rank's `keys`, with its `values` if there are any.
template <class Less, class Key, class... Value>
result<void> sort_across(group& ranks, const command_queue& queue, const auto& sort_own, const Less& before,
                         vector<Key>& keys, vector<Value>&... values) {
  if (ranks.all_well()) ranks.await(sort_own());
  if (!ranks.all_well() || ranks.size() == 1) return ranks.failure();
  numbers cuts = find_cuts(ranks, keys, before, queue);
  if (!ranks.all_well()) return ranks.failure();

  // The braces keep the collectives in order. The old vectors stay until every rank has its new ones whole.
  const routes plan(ranks, std::move(cuts));
  std::tuple fresh{exchanged(ranks, plan, keys, queue), exchanged(ranks, plan, values, queue)...};
  if (!ranks.all_well()) return ranks.failure();
  std::tie(keys, values...) = std::move(fresh);

  // Merging the slices would take a pass for each doubling of the ranks, and kernels that have yet to be built.
  if (plan.sources > 1) ranks.await(sort_own());
  return ranks.outcome();
}

template <class Key, class Less = decltype(less)>
result<void> sort(group ranks, const command_queue& queue, vector<Key>& keys, const Less& before = {}) {
  return sort_across(ranks, queue, [&] { return volley::sort(keys, before, queue); }, before, keys);
}

template <class Key, class Value, class Less = decltype(less)>
result<void> sort_by_key(group ranks, const command_queue& queue, vector<Key>& keys, vector<Value>& values,
                         const Less& before = {}) {
  // A vector that could not be made is empty, which is not the cause to name.
  ranks.fail(keys.error());
  ranks.fail(values.error());
  if (keys.size() != values.size()) {
    ranks.fail({errc::invalid_argument,
                "there are " + std::to_string(keys.size()) + " keys and " + std::to_string(values.size()) + " values"});
  }
  const auto sort_own = [&] { return volley::sort_by_key(keys, values, before, queue); };
  return sort_across(ranks, queue, sort_own, before, keys, values);
}

}  // namespace volley::detail::mpi
