#pragma once

#include <volley/detail/primitive/scan.hpp>

// Runs are folded by a scan of states, which are pairs. The first member is twice the number of runs that have ended,
// plus one if the last element ended one; the second is the fold of the last run.
namespace volley::detail {

/// Whether each key is the last of a run of keys that are `same`.
sequence run_ends(const sequence& keys, const binary& same);
/// The state of each value on its own. `ends` says whether it is the last of its run.
sequence run_states(const sequence& values, const sequence& ends);
/// The state before any value. `filler` is never combined.
term first_state(const type& state, const term& filler);
/// What joins states, given what joins values.
binary combining_states(const binary& combine);

term runs_ended(const term& state);
term ends_run(const term& state);

/// Makes a scan start again after each element for which `ends` holds. `job` has an `init` exactly if it is exclusive.
scan_job restarting_after(const sequence& ends, const scan_job& job);

}  // namespace volley::detail
