#pragma once

#include <mpi.h>

#include <cstddef>
#include <tuple>
#include <type_traits>
#include <vector>

// <windows.h> defines these as macros.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max
#include <volley/core/command_queue.hpp>
#include <volley/detail/mpi/folds.hpp>
#include <volley/detail/mpi/sort.hpp>
#pragma pop_macro("max")
#pragma pop_macro("min")

namespace volley {

namespace detail::mpi {

/// `body(queue, others...)`, with the queue that ends `arguments`, or else that of the first of `ranges` to have one.
template <class Body, class... Ranges, class... Arguments>
auto on_queue(const std::tuple<Ranges&...>& ranges, const Body& body, const Arguments&... arguments) {
  const auto with_chosen = [&](queue_ptr queue, const auto&... others) {
    const auto offer = [&](auto&... each) {
      (offer_queue(queue, open_argument<role::pass, false>("", each, each)), ...);
    };
    std::apply(offer, ranges);
    return body(queue ? inside::make<command_queue>(queue) : default_queue(), others...);
  };
  return with_queue(with_chosen, arguments...);
}

}  // namespace detail::mpi

/// Algorithms on one range, of which each rank of a communicator holds a part, in the order of the ranks. All ranks
/// call together, and wait. A failure on one is the result of all. Each algorithm takes an optional queue last.
namespace mpi {

/// A queue in a new context. The ranks of a machine take turns over its devices that are named as `default_device()`
/// is. If any rank has no device, every rank's queue has that `error()`.
[[nodiscard]] inline command_queue queue(MPI_Comm comm, queue_options options = {}) {
  detail::mpi::group ranks("mpi::queue", comm);
  const std::size_t turn = ranks.rank_on_machine();
  const device best = default_device();
  std::vector<device> alike = devices();
  std::erase_if(alike, [&](const device& each) { return best.error() || each.name() != best.name(); });
  const command_queue own(context(alike.empty() ? best : alike[turn % alike.size()]), options);
  ranks.fail(own.error());
  return ranks.all_well() ? own : command_queue(context(detail::inside::make<device>(ranks.failure())));
}

/// `reduce(comm, part, init[, op])`: folds all parts onto rank 0's `init`, in its type, with an associative `op`. Every
/// rank gets the same bits.
template <detail::range_like R, detail::operand Init, class... Op>
[[nodiscard]] result<detail::value_of_t<Init>> reduce(MPI_Comm comm, R&& part, const Init& init, const Op&... op) {
  const auto body = [&](const command_queue& on, const auto&... given) {
    return detail::mpi::reduce({"mpi::reduce", comm}, on, part, init, given...);
  };
  return detail::mpi::on_queue(std::tie(part), body, op...);
}

/// `inclusive_scan(comm, part, out[, op])`: each rank's `out` gets its part of the whole range's scan, and may be
/// `part`.
template <detail::range_like R, detail::range_like Out, class... Op>
[[nodiscard]] result<void> inclusive_scan(MPI_Comm comm, R&& part, Out&& out, const Op&... op) {
  const auto body = [&](const command_queue& on, const auto&... given) {
    return detail::mpi::inclusive_scan({"mpi::inclusive_scan", comm}, on, part, out, given...);
  };
  return detail::mpi::on_queue(std::tie(part, out), body, op...);
}

/// `histogram(comm, part, counts, lower, upper)`: every rank's `counts` gets those of all parts, in even bins over
/// `[lower, upper)`. The bounds and the number of bins are the same on all ranks.
template <detail::range_like R, detail::range_like Counts, detail::arithmetic_or_half Lower,
          detail::arithmetic_or_half Upper, detail::queue_like... Queue>
  requires std::is_arithmetic_v<detail::range_value_t<Counts>>
[[nodiscard]] result<void> histogram(MPI_Comm comm, R&& part, Counts&& counts, Lower lower, Upper upper,
                                     const Queue&... given) {
  const auto body = [&](const command_queue& on) {
    return detail::mpi::histogram({"mpi::histogram", comm}, on, part, counts, lower, upper);
  };
  return detail::mpi::on_queue(std::tie(part, counts), body, given...);
}

/// `sort(comm, keys[, less])`: sorts the whole range, stably. Each vector gets new storage, and their sizes then differ
/// by at most one. After a failure the ranks still hold all the elements between them.
template <element Key, class... Less>
[[nodiscard]] result<void> sort(MPI_Comm comm, vector<Key>& keys, const Less&... before) {
  const auto body = [&](const command_queue& on, const auto&... given) {
    return detail::mpi::sort({"mpi::sort", comm}, on, keys, given...);
  };
  return detail::mpi::on_queue(std::tie(keys), body, before...);
}

/// `sort_by_key(comm, keys, values[, less])`: `sort`, and the values move with their keys. A rank has as many of each.
template <element Key, element Value, class... Less>
[[nodiscard]] result<void> sort_by_key(MPI_Comm comm, vector<Key>& keys, vector<Value>& values, const Less&... before) {
  const auto body = [&](const command_queue& on, const auto&... given) {
    return detail::mpi::sort_by_key({"mpi::sort_by_key", comm}, on, keys, values, given...);
  };
  return detail::mpi::on_queue(std::tie(keys), body, before...);
}

}  // namespace mpi
}  // namespace volley
