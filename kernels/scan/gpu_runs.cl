// A scan that starts again with each run of equal keys: one pass, one group for each tile.
#include "lib/runs_tile.cl"

// After the tile, whose size it needs.
#include "lib/look_back.cl"

// `whole` is a constant.
INLINE acc_t fold_staged(ENV, uint valid, const bool whole, bool opens, const local in_t* keys,
                         const local values_t* values, uint* starts) {
  in_t own_keys[ITEMS];
  values_t own_values[ITEMS];
  UNROLL for (uint k = 0; k < ITEMS; ++k) {
    own_keys[k] = keys[LID * ITEMS + k];
    own_values[k] = values[LID * ITEMS + k];
  }
  return fold_own(env, whole ? ITEMS : valid_count(LID * ITEMS, valid, ITEMS), opens, own_keys, own_values, starts);
}

// `sum` is the fold of the run that reaches the work-item, if one does.
INLINE void scan_own(ENV, uint length, uint starts, values_t sum, local values_t* own) {
  UNROLL for (uint k = 0; k < ITEMS; ++k) {
    if (k >= length) SKIP_THE_REST;
    const bool is_start = starts >> k & 1;
    const values_t before = sum;
    sum = is_start ? own[k] : fold(before, own[k]);
#if EXCLUSIVE
    own[k] = is_start ? init() : fold(init(), before);
#else
    own[k] = sum;
#endif
  }
}

KERNEL scan_runs(PARAMS, global uint2* state, uint epoch) {
  BEGIN;
  local in_t keys[TILE] LINE_ALIGNED;
  local values_t values[TILE] LINE_ALIGNED;
  local acc_t room[GROUP_ROOM];
  local lookout_t lookout;
  const ulong n = size();
  if ((ulong)GROUP_ID * TILE >= n) return;
  values_streams(PREFETCH_TILE);
  looked_t looked = take_tile(env, state, &lookout);
  scanned_t scanned;
  uint starts, valid;
  do {
    const ulong first = (ulong)looked.next * TILE;
    const in_t key_before = in_load(first - (first > 0));
    valid = valid_count(first, n, TILE);
    stage(env, first, valid, keys, values);
    sync_group();
    const uint own = LID * ITEMS;
    const bool opens = own < valid && (first + own == 0 || !same(LID ? keys[own - 1] : key_before, keys[own]));
    const acc_t folded = SPECIALISES && valid == TILE ? fold_staged(env, TILE, true, opens, keys, values, &starts)
                                                      : fold_staged(env, valid, false, opens, keys, values, &starts);
    scanned = group_scan(env, folded, (valid + ITEMS - 1) / ITEMS, room);
    looked = look_back(env, state, epoch, looked, scanned.total, &lookout);
  } while (looked.next != NO_TILE);

  const ulong first = (ulong)looked.own * TILE;
  const uint length = valid_count(LID * ITEMS, valid, ITEMS);
  acc_t before = LID ? scanned.before : looked.earlier;
  if (LID > 0 && first > 0 && length > 0) before = combine(looked.earlier, before);
  if (SPECIALISES && valid == TILE) {
    scan_own(env, ITEMS, starts, before.second, values + LID * ITEMS);
  } else {
    scan_own(env, length, starts, before.second, values + LID * ITEMS);
  }
  sync_group();
  _Pragma("unroll 2") for (uint at = LID * RUN; at + RUN <= valid; at += GROUP * RUN) {
    values_t run[RUN];
    UNROLL for (uint k = 0; k < RUN; ++k)
      run[k] = values[at + k];
    out_store_run(first + at, run);
  }
  for (uint i = valid / RUN * RUN + LID; i < valid; i += GROUP) out_store(first + i, values[i]);
}
