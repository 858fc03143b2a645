// A group folds the runs of equal keys in a tile. `acc_t` is the number of runs that start in a stretch, and the fold
// of the stretch from the last of those starts on. Each work-item owns an odd number of consecutive elements. At the
// start of a run it puts down that run's key, and the fold of the run before.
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

// Moves what the runs put down to the front of the tile, and gives the tile's state. `whole` is a constant.
INLINE acc_t compact(ENV, uint valid, const bool whole, bool opens_tile, local in_t* keys, local values_t* values,
                     local acc_t* room) {
  const uint own = LID * ITEMS, length = whole ? ITEMS : valid_count(own, valid, ITEMS);
  in_t own_keys[ITEMS];
  values_t own_values[ITEMS];
  UNROLL for (uint k = 0; k < ITEMS; ++k)
    own_keys[k] = keys[own + k];
  UNROLL for (uint k = 0; k < ITEMS; ++k)
    own_values[k] = values[own + k];

  uint starts = length > 0 && (LID ? !same(keys[own - 1], own_keys[0]) : opens_tile);
  acc_t state = ZERO(acc_t);
  state.second = own_values[0];
  UNROLL for (uint k = 1; k < ITEMS; ++k) {
    if (k >= length) SKIP_THE_REST;
    const bool is_start = !same(own_keys[k - 1], own_keys[k]);
    starts |= (uint)is_start << k;
    state.second = is_start ? own_values[k] : fold(state.second, own_values[k]);
  }
  state.first = popcount(starts);

  const scanned_t scanned = group_scan(env, state, (valid + ITEMS - 1) / ITEMS, room);
  uint rank = LID ? (uint)scanned.before.first : 0;
  values_t sum = scanned.before.second;
  UNROLL for (uint k = 0; k < ITEMS; ++k) {
    if (k >= length) SKIP_THE_REST;
    const bool is_start = starts >> k & 1;
    if (is_start) {
      keys[rank] = own_keys[k];
      values[rank++] = sum;
    }
    sum = is_start || (k == 0 && LID == 0) ? own_values[k] : fold(sum, own_values[k]);
  }
  return scanned.total;
}

typedef struct {
  acc_t state;
  bool opens;  // Whether a run starts with the tile. Only the first work-item knows.
} runs_t;

INLINE runs_t fold_runs(ENV, ulong first, uint valid, local in_t* keys, local values_t* values, local acc_t* room) {
  const in_t key_before = in_load(first - (first > 0));
  stage(env, first, valid, keys, values);
  sync_group();
  const bool opens = LID == 0 && (first == 0 || !same(key_before, keys[0]));
  const runs_t runs = {SPECIALISES && valid == TILE ? compact(env, TILE, true, opens, keys, values, room)
                                                    : compact(env, valid, false, opens, keys, values, room),
                       opens};
  return runs;
}

// `earlier` is the state of all before the tile.
INLINE void store_runs(ENV, ulong first, runs_t runs, acc_t earlier, const local in_t* keys,
                       const local values_t* values) {
  const ulong start = first ? earlier.first : 0;
  for (uint i = LID; i < runs.state.first; i += GROUP) {
    keys_out_store(start + i, keys[i]);
    if (i > 0) {
      values_out_store(start + i - 1, values[i]);
    } else if (first > 0) {
      values_out_store(start - 1, runs.opens ? earlier.second : fold(earlier.second, values[0]));
    }
  }
  if (LID == 0 && first + TILE >= size()) {
    const acc_t all = first ? combine(earlier, runs.state) : runs.state;
    values_out_store(all.first - 1, all.second);
    total_store(0, all.first);
  }
}
