// One pass: one group for each tile or, with no scratch, one group ALONE.
#include "select/tile.cl"

#if ALONE

KERNEL select_kept(PARAMS) {
  BEGIN;
  local tile_t tile;
  ulong start = 0;
  for (ulong first = 0; first < size(); first += TILE) {
    const counted_t counted = compact_tile(env, first, &tile);
    sync_group_globally();
    store_tile(env, first, start, counted, &tile);
    start += counted.total;
    sync_group();
  }
  if (LID == 0) total_store(0, start);
}

#else

#define combine(a, b) ((a) + (b))
#include "lib/look_back.cl"

KERNEL select_kept(PARAMS, global uint2* state, uint epoch) {
  BEGIN;
  local tile_t tile;
  local lookout_t lookout;
  const ulong n = size();
  if (n == 0 && get_global_id(0) == 0) total_store(0, 0);
  if ((ulong)GROUP_ID * TILE >= n) return;
  looked_t looked = take_tile(env, state, &lookout);
  counted_t counted;
  do {
    counted = compact_tile(env, (ulong)looked.next * TILE, &tile);
    looked = look_back(env, state, epoch, looked, counted.total, &lookout);
  } while (looked.next != NO_TILE);

  const ulong first = (ulong)looked.own * TILE, start = first ? looked.earlier : 0;
  if (LID == 0 && first + TILE >= n) total_store(0, start + counted.total);
  store_tile(env, first, start, counted, &tile);
}

#endif
