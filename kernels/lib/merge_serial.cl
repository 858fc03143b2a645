// One work-item's merge, for CPUs. The file that includes this defines `FIRST(i)` and `SECOND(j)`, which read the runs,
// and BLOCK.
#include "lib/merge_path.cl"

// Copying such elements outweighs any branch, and each further copy in the code slows its build.
#define BULKY (sizeof(value_t) > 64)

// A branchless merge waits for each load in turn, so several are interleaved. They lie a constant distance apart, which
// keeps the addresses of their stores out of the few registers.
#define STREAMS (BULKY ? 1 : 4)
#define STREAM ((BLOCK + STREAMS - 1) / STREAMS)

typedef struct {
  const private value_t* held;  // for `FIRST` and `SECOND`, if the runs have been copied
  ulong first, first_end, second, second_end;
  ulong out;  // where the whole merge starts in the output
} runs_t;

typedef struct {
  ulong i, j;
} cursor_t;

// Hides how a value came about. LLVM otherwise recomputes chains of `min` in the innermost loop that uses them.
INLINE ulong opaque(ulong value) {
  const volatile ulong kept = value;
  return kept;
}

// A choice between structs would become a branch.
INLINE value_t pick(bool condition, value_t if_true, value_t if_false) {
  if (sizeof(value_t) <= 8 || BULKY) return condition ? if_true : if_false;
  const value_t both[2] = {if_false, if_true};
  return both[condition];
}

// Where a merge that stands at `from` will stand after `outputs` more.
INLINE cursor_t skip_outputs(ENV, runs_t runs, cursor_t from, ulong outputs) {
  FIND_SPLIT(ulong, split, outputs, runs.first_end - from.i, runs.second_end - from.j,
             less(SECOND(from.j + j), FIRST(from.i + i)))
  const cursor_t ahead = {from.i + split, from.j + outputs - split};
  return ahead;
}

INLINE cursor_t merge_step(ENV, __attribute__((unused)) runs_t runs, cursor_t at, ulong to) {
  const value_t earlier = FIRST(at.i), later = SECOND(at.j);
  const bool overtakes = less(later, earlier);
  out_store(to, pick(overtakes, later, earlier));
  const cursor_t next = {at.i + !overtakes, at.j + overtakes};
  return next;
}

INLINE cursor_t merge_checked(ENV, runs_t runs, cursor_t at, ulong to, ulong stop) {
  for (; to < stop && at.i < runs.first_end && at.j < runs.second_end; ++to) at = merge_step(env, runs, at, to);
  for (; to < stop && at.i < runs.first_end; ++to, ++at.i) out_store(to, FIRST(at.i));
  for (; to < stop; ++to, ++at.j) out_store(to, SECOND(at.j));
  return at;
}

// Starts the streams at `to`, and gives how many steps each has taken when they end or one of them exhausts a run.
INLINE ulong merge_streams(ENV, runs_t runs, cursor_t* streams, ulong to) {
  cursor_t at[STREAMS];
  UNROLL for (uint s = 0; s < STREAMS; ++s)
    at[s] = streams[s];
  ulong done = 0;
  for (;;) {
    ulong safe = STREAM - done;
    UNROLL for (uint s = 0; s < STREAMS; ++s)
      safe = min(safe, min(runs.first_end - at[s].i, runs.second_end - at[s].j));
    if (safe == 0) break;
    for (ulong k = opaque(to + done), stop = opaque(k + safe); k != stop; ++k) {
      UNROLL for (uint s = 0; s < STREAMS; ++s)
        at[s] = merge_step(env, runs, at[s], k + s * STREAM);
    }
    done += safe;
  }
  UNROLL for (uint s = 0; s < STREAMS; ++s)
    streams[s] = at[s];
  return done;
}

// Stores the outputs of the merge from number `begin` up to `end`. It is fast for whole blocks of BLOCK elements.
INLINE void merge_serially(ENV, runs_t runs, ulong begin, ulong end) {
  cursor_t at = {runs.first, runs.second};
  at = skip_outputs(env, runs, at, begin);
  const ulong stop = opaque(runs.out + end);
  for (ulong to = runs.out + begin; to < stop;) {
    const uint count = stop - to >= STREAMS * STREAM ? STREAMS : 1;
    cursor_t streams[STREAMS] = {at};
    for (uint s = 1; s < STREAMS && s < count; ++s) streams[s] = skip_outputs(env, runs, streams[s - 1], STREAM);
    const ulong done = STREAMS > 1 && count == STREAMS ? merge_streams(env, runs, streams, to) : 0;
    for (uint s = 0; s < count; ++s, to += STREAM) {
      at = merge_checked(env, runs, streams[s], to + done, min(to + STREAM, stop));
    }
  }
}
