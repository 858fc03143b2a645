// Folds runs of equal keys in one pass, one group for each tile.
#include "reduce_runs/tile.cl"
// It uses what that defines.
#include "lib/look_back.cl"

KERNEL reduce_runs(PARAMS, global ulong* state, uint epoch) {
  BEGIN;
  local in_t keys[TILE] LINE_ALIGNED;
  local values_t values[TILE] LINE_ALIGNED;
  local acc_t room[GROUP_ROOM];
  local acc_t carry;
  local uint ticket;
  const ulong n = size();
  if (n == 0 && get_global_id(0) == 0) total_store(0, 0);
  if ((ulong)GROUP_ID * TILE >= n) return;
  if ((GROUP_ID + 1UL) * TILE <= n) {
    values_streams(PREFETCH_TILE)
  }
  const uint index = next_tile(env, state, &ticket);
  const ulong first = (ulong)index * TILE;
  const runs_t runs = fold_runs(env, first, valid_count(first, n, TILE), keys, values, room);
  if (WARP == 0) {
    const acc_t earlier = look_back(env, state, epoch, index, runs.state);
    if (LANE == 0) carry = earlier;
  }
  sync_group();
  store_runs(env, first, runs, carry, keys, values);
}
