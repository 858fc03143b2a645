// A group's tile of keys `in` and their `values`. `acc_t` is the number of runs of `same` keys that start in a stretch,
// and the `fold` of the stretch from the last of those starts on. Each work-item owns an odd number of consecutive
// elements.
#include "lib/async_copy.cl"

#define TILE (GROUP * ITEMS)
#define ROWS ((ITEMS + RUN - 1) / RUN)

// AMD's compiler keeps no array in registers if a loop over it may end early.
#if AMDGCN
#define SKIP_THE_REST continue
#else
#define SKIP_THE_REST break
#endif

INLINE acc_t join(ENV, acc_t left, acc_t right) {
  if (right.first == 0) right.second = fold(left.second, right.second);
  right.first += left.first;
  return right;
}

#define combine(a, b) join(env, a, b)
#include "lib/group.cl"

INLINE void stage_whole(ENV, ulong first, local in_t* keys, local values_t* values) {
#if ASYNC_COPIES && defined(in_is_array) && defined(values_is_array)
  if (RUN * sizeof(in_t) == 16 && RUN * sizeof(values_t) == 16 && RUN > 1) {
    for (uint at = LID * RUN; at < TILE; at += GROUP * RUN) copy_async(keys + at, in_data() + first + at, 16);
    for (uint at = LID * RUN; at < TILE; at += GROUP * RUN) copy_async(values + at, values_data() + first + at, 16);
    wait_for_copies();
    return;
  }
#endif
  in_t key_runs[ROWS][RUN];
  values_t value_runs[ROWS][RUN];
  UNROLL for (uint row = 0; row < ROWS; ++row) {
    // The last row may hang over, and then repeats the tile's end.
    const uint at = min((row * GROUP + LID) * RUN, (uint)(TILE - RUN));
    in_load_run(first + at, key_runs[row]);
    values_load_run(first + at, value_runs[row]);
  }
  UNROLL for (uint row = 0; row < ROWS; ++row) {
    const uint at = (row * GROUP + LID) * RUN;
    if ((row + 1) * RUN > ITEMS && at >= TILE) break;
    UNROLL for (uint k = 0; k < RUN; ++k)
      keys[at + k] = key_runs[row][k];
    UNROLL for (uint k = 0; k < RUN; ++k)
      values[at + k] = value_runs[row][k];
  }
}

// The loop stands in no `else`: PoCL 5's compiler crashes where two branches that end in loops meet at a barrier.
INLINE void stage(ENV, ulong first, uint valid, local in_t* keys, local values_t* values) {
  if (valid == TILE) stage_whole(env, first, keys, values);
  for (uint i = LID; i < valid % TILE; i += GROUP) {
    keys[i] = in_load(first + i);
    values[i] = values_load(first + i);
  }
}

// Gives a work-item's state, and in `starts` a bit for each of its `length` elements that starts a run.
INLINE acc_t fold_own(ENV, uint length, bool opens, const in_t* keys, const values_t* values, uint* starts) {
  *starts = opens;
  acc_t state = ZERO(acc_t);
  state.second = values[0];
  UNROLL for (uint k = 1; k < ITEMS; ++k) {
    if (k >= length) SKIP_THE_REST;
    const bool is_start = !same(keys[k - 1], keys[k]);
    *starts |= (uint)is_start << k;
    state.second = is_start ? values[k] : fold(state.second, values[k]);
  }
  state.first = popcount(*starts);
  return state;
}
