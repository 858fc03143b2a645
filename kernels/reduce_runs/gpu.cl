// Folds runs of equal keys in one pass, one group for each tile.
#include "reduce_runs/tile.cl"
// It uses what that defines.
#include "lib/look_back.cl"

KERNEL reduce_runs(PARAMS, global uint2* state, uint epoch) {
  BEGIN;
  local in_t keys[TILE] LINE_ALIGNED;
  local values_t values[TILE] LINE_ALIGNED;
  local acc_t room[GROUP_ROOM];
  local lookout_t lookout;
  const ulong n = size();
  if (n == 0 && get_global_id(0) == 0) total_store(0, 0);
  if ((ulong)GROUP_ID * TILE >= n) return;
  values_streams(PREFETCH_TILE);
  looked_t looked = take_tile(env, state, &lookout);
  runs_t runs;
  do {
    const ulong first = (ulong)looked.next * TILE;
    runs = fold_runs(env, first, valid_count(first, n, TILE), keys, values, room);
    looked = look_back(env, state, epoch, looked, runs.state, &lookout);
  } while (looked.next != NO_TILE);
  store_runs(env, (ulong)looked.own * TILE, runs, looked.earlier, keys, values);
}
