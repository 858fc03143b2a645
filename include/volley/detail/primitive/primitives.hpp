#pragma once

#include <functional>
#include <optional>

#include <volley/detail/core/call.hpp>
#include <volley/detail/ir/sequence.hpp>

// What the algorithms are composed of. Each takes pending sizes, lazy ranges and host ranges, checks that its outputs
// are long enough, and has its own fallbacks. Those that write give the number of elements written.
namespace volley::detail {

/// The first `size` elements of `other`. If it has fewer the call fails with `too_short`, and the result is cut.
sequence fit(call& self, const sequence& other, const count& size, fault too_short);
/// `in`, cut like an input that has been `fitted` to it, so that no kernel reads past a short one.
sequence as_long_as(const call& self, const sequence& in, const sequence& fitted);
/// The same count in simple form, by way of a kernel if it takes one.
count simplify(call& self, const count& value);
/// Waits for the count.
count resolve(call& self, const count& value);

/// `out[i] = in[i]`.
count map(call& self, const sequence& in, const sequence& out);

/// A temporary with the same elements.
sequence copy_of(call& self, const sequence& in);

/// A copy in pinned memory, which may be read once the call has ended. Its size is simple.
sequence snapshot(call& self, const sequence& in);

/// Computes one value on the device. The result is a cell's value.
term evaluate(call& self, const term& value);

/// Folds `in` onto `init`, in the type of `init`. `combine` is associative. The result is a cell's value.
term reduce(call& self, const sequence& in, const term& init, const binary& combine);

struct scan_job {
  sequence in;  ///< Its element type is the accumulator's.
  sequence out;
  binary combine;
  term init = {};  ///< May be null in an inclusive scan.
  bool exclusive = false;
  std::optional<sequence> total = {};  ///< One element, which gets the fold of `init` and all of `in`. Needs `init`.
};

count scan(call& self, const scan_job& job);

struct select_job {
  sequence in;  ///< Pairs of a value and whether to keep it.
  sequence kept;
  std::optional<sequence> rejected = {};
};

/// Stable. Gives the number kept.
count select(call& self, const select_job& job);

/// Folds each run of values whose keys are `same`. Gives the number of runs.
count reduce_runs(call& self, const sequence& keys, const sequence& values, const sequence& keys_out,
                  const sequence& values_out, const binary& same, const binary& combine);

/// Stable: on a tie, `first` goes first. Both inputs are converted to the element type of `first`.
count merge(call& self, const sequence& first, const sequence& second, const sequence& out, const binary& less);

/// Stable and in place. A radix sort if `less` is a scalar's plain order or its reverse, else a merge sort.
void sort(call& self, const sequence& keys, const std::optional<sequence>& values, const binary& less);

}  // namespace volley::detail
