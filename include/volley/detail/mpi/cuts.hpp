#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include <volley/algorithm/gather.hpp>
#include <volley/algorithm/lower_bound.hpp>
#include <volley/algorithm/upper_bound.hpp>
#include <volley/container/pinned_vector.hpp>
#include <volley/detail/mpi/group.hpp>

// Finds where to cut the ranks' sorted runs, so that all get equal shares. Equal keys count as ordered by rank and then
// by index, which lets a cut fall among them and keeps the sort stable.
namespace volley::detail::mpi {

/// A place in the order of all keys: how many come before it, on all ranks and on this one.
struct place {
  std::uint64_t everywhere = 0;
  std::uint64_t here = 0;
};

/// A key that a cut is compared with.
struct pivot {
  enum class owner : std::uint8_t { earlier_rank, this_rank, later_rank };
  owner held_by;
  /// In its owner's run, which only that rank knows.
  std::uint64_t index = 0;
};

/// The two places between which a cut is known to lie.
struct bracket {
  [[nodiscard]] std::uint64_t width() const { return high.everywhere - low.everywhere; }

  /// A rank's lower or upper bound of a pivot lies in the bracket, unless the user's order is inconsistent.
  [[nodiscard]] std::uint64_t clamped(std::uint64_t here) const { return std::clamp(here, low.here, high.here); }

  /// Narrows it by a pivot, which stands at `at`.
  void narrow(const place& at, bool is_held_here) {
    const place after{at.everywhere + 1, at.here + (is_held_here ? 1 : 0)};
    if (low.everywhere < after.everywhere && after.everywhere <= wanted) low = after;
    if (wanted <= at.everywhere && at.everywhere < high.everywhere) high = at;
  }
  void close_if_found() {
    if (low.everywhere == wanted) high = low;
    if (high.everywhere == wanted) low = high;
  }

  std::uint64_t wanted;
  place low;
  place high;
};

/// For each bracket in each round, which then narrows about tenfold.
inline constexpr std::size_t pivots_per_cut = 16;

inline error inconsistent_order() {
  return {errc::invalid_argument, "the comparator is no strict weak order, or is not the same on all ranks"};
}

/// Draws from the keys in each bracket, wherever they lie. Every rank's `engine` is in the same state.
inline std::vector<pivot> draw_pivots(group& ranks, std::span<bracket* const> open, std::mt19937_64& engine) {
  numbers ends;
  for (const bracket* each : open) ends.push_back(each->high.here - each->low.here);
  ranks.add_up_to_here(ends);

  std::vector<pivot> pivots;
  for (std::size_t i = 0; i < open.size() * pivots_per_cut; ++i) {
    const bracket& from = *open[i / pivots_per_cut];
    const std::uint64_t end = ends[i / pivots_per_cut];
    const std::uint64_t start = end - (from.high.here - from.low.here);
    // The standard fixes the engine's numbers, but not those of a distribution.
    const std::uint64_t drawn = engine() % from.width();
    if (start <= drawn && drawn < end) {
      pivots.push_back({pivot::owner::this_rank, from.low.here + (drawn - start)});
    } else {
      pivots.push_back({drawn < start ? pivot::owner::earlier_rank : pivot::owner::later_rank});
    }
  }
  return pivots;
}

/// How many of this rank's keys come before each pivot.
template <class Key, class Less>
numbers count_before(group& ranks, const vector<Key>& run, std::span<const pivot> pivots, const Less& before,
                     const command_queue& queue) {
  pinned_vector<Key> keys(pivots.size(), uninitialized, queue);
  numbers indices;
  for (const pivot& each : pivots) indices.push_back(each.index);
  ranks.fail(keys.error());
  if (!run.empty()) ranks.await(volley::gather(indices, run, keys, queue));
  if (!ranks.all_well()) return indices;

  for (std::size_t i = 0; i < pivots.size(); ++i) {
    if (pivots[i].held_by == pivot::owner::this_rank) continue;
    std::ranges::fill(std::as_writable_bytes(std::span(&keys[i], 1)), std::byte{});
  }
  ranks.overlay(std::span(keys.data(), keys.size()));

  numbers without_ties(pivots.size());
  numbers with_ties(pivots.size());
  ranks.await(volley::lower_bound(run, keys, without_ties, before, queue));
  ranks.await(volley::upper_bound(run, keys, with_ties, before, queue));
  for (std::size_t i = 0; i < pivots.size(); ++i) {
    if (pivots[i].held_by == pivot::owner::earlier_rank) indices[i] = without_ties[i];
    if (pivots[i].held_by == pivot::owner::later_rank) indices[i] = with_ties[i];
  }
  return indices;
}

/// `here` has the result of `count_before`.
inline void narrow_all(group& ranks, std::span<bracket* const> open, std::span<const pivot> pivots, numbers here) {
  for (std::size_t i = 0; i < here.size(); ++i) here[i] = open[i / pivots_per_cut]->clamped(here[i]);
  numbers everywhere = here;
  ranks.add_up(everywhere);
  for (std::size_t i = 0; i < here.size(); ++i) {
    open[i / pivots_per_cut]->narrow({everywhere[i], here[i]}, pivots[i].held_by == pivot::owner::this_rank);
  }
  for (bracket* each : open) {
    each->close_if_found();
    if (each->low.here > each->high.here) ranks.fail(inconsistent_order());
  }
}

/// Rank `r` is to get this rank's keys from the `r`th cut to the next. The first ranks get one more than the others.
template <class Key, class Less>
numbers find_cuts(group& ranks, const vector<Key>& run, const Less& before, const command_queue& queue) {
  place end{run.size(), run.size()};
  ranks.add_up({&end.everywhere, 1});
  std::vector<bracket> brackets;
  for (std::uint64_t rank = 0; rank <= ranks.size(); ++rank) {
    const std::uint64_t wanted = end.everywhere / ranks.size() * rank + std::min(rank, end.everywhere % ranks.size());
    brackets.push_back({wanted, {}, end});
    brackets.back().close_if_found();
  }

  for (std::mt19937_64 engine; ranks.all_well();) {
    std::vector<bracket*> open;
    for (bracket& each : brackets) {
      if (each.width() != 0) open.push_back(&each);
    }
    if (open.empty()) break;
    const std::vector<pivot> pivots = draw_pivots(ranks, open, engine);
    narrow_all(ranks, open, pivots, count_before(ranks, run, pivots, before, queue));
  }

  numbers cuts;
  for (const bracket& each : brackets) cuts.push_back(each.low.here);
  if (!std::ranges::is_sorted(cuts)) ranks.fail(inconsistent_order());
  return cuts;
}

}  // namespace volley::detail::mpi
