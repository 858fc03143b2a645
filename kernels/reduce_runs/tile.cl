// A group folds the runs of equal keys in a tile. At the start of a run, a work-item puts down that run's key, and the
// fold of the run before.
#include "lib/runs_tile.cl"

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

  uint starts;
  const bool opens = length > 0 && (LID ? !same(keys[own - 1], own_keys[0]) : opens_tile);
  const acc_t state = fold_own(env, length, opens, own_keys, own_values, &starts);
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
