// One pass, one group for each tile.
#include "scan/tile.cl"
// After the tile, whose size it needs.
#include "lib/look_back.cl"

KERNEL scan(PARAMS, global uint2* state, uint epoch) {
  BEGIN;
  local acc_t tile[TILE] LINE_ALIGNED;
  local acc_t room[GROUP_ROOM];
  local lookout_t lookout;
  const ulong n = size();
#if HAS_TOTAL
  if (n == 0 && get_global_id(0) == 0) total_store(0, init());
#endif
  if ((ulong)GROUP_ID * TILE >= n) return;
  looked_t looked = take_tile(env, state, &lookout);
  scanned_t scanned;
  do {
    const ulong first = (ulong)looked.next * TILE;
    scanned = load_tile(env, first, valid_count(first, n, TILE), tile, room);
#if HAS_INIT
    if (first == 0) scanned.total = combine(init(), scanned.total);
#endif
    looked = look_back(env, state, epoch, looked, scanned.total, &lookout);
  } while (looked.next != NO_TILE);

  const ulong first = (ulong)looked.own * TILE;
#if HAS_INIT
  if (first == 0) looked.earlier = init();
#endif
#if HAS_TOTAL
  if (LID == 0 && first + TILE >= n) total_store(0, first ? combine(looked.earlier, scanned.total) : scanned.total);
#endif
  store_tile(env, first, valid_count(first, n, TILE), tile, scanned.before, looked.earlier);
}
