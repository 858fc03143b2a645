// One pass, one group for each tile.
#include "scan/tile.cl"
// After the tile, whose size it needs.
#include "lib/look_back.cl"

KERNEL scan(PARAMS, global ulong* state, uint epoch) {
  BEGIN;
  local acc_t tile[TILE] LINE_ALIGNED;
  local acc_t room[GROUP_ROOM];
  local acc_t carry;
  local uint ticket;
  const ulong n = size();
#if HAS_TOTAL
  if (n == 0 && get_global_id(0) == 0) total_store(0, init());
#endif
  if ((ulong)GROUP_ID * TILE >= n) return;
  const uint index = next_tile(env, state, &ticket);
  const ulong first = (ulong)index * TILE;
  const uint valid = valid_count(first, n, TILE);
  const scanned_t scanned = load_tile(env, first, valid, tile, room);
  if (WARP == 0) {
#if HAS_INIT
    const acc_t total = index ? scanned.total : combine(init(), scanned.total);
    const acc_t earlier = look_back(env, state, epoch, index, total);
    if (LANE == 0) carry = index ? earlier : init();
#else
    const acc_t earlier = look_back(env, state, epoch, index, scanned.total);
    if (LANE == 0) carry = earlier;
#endif
#if HAS_TOTAL
    if (LANE == 0 && first + TILE >= n) total_store(0, index ? combine(earlier, total) : total);
#endif
  }
  sync_group();
  store_tile(env, first, valid, tile, scanned.before, carry);
}
