// One pass, one group for each tile. Each warp compacts its chunk in local memory, 32 elements to a ballot: what it
// keeps from the front, and what it rejects from the back.
#define CHUNK (32 * ITEMS)
#define TILE (GROUP * ITEMS)
// Rows that are loaded before they are used. All of them at once can take so many registers that fewer groups fit.
#define AHEAD 12
#define combine(a, b) ((a) + (b))
#include "lib/look_back.cl"

// Gives the number kept. `whole` is a constant.
INLINE uint compact_chunk(ENV, ulong first, uint valid, const bool whole, local kept_t* chunk) {
  in_t items[ITEMS];
  uint kept = 0;
  UNROLL for (uint row = 0; row < ITEMS + AHEAD; ++row) {
    if (row < ITEMS && (whole || row * 32 + LANE < valid)) items[row] = in_load(first + LANE + row * 32);
    if (row < AHEAD) continue;
    const uint k = row - AHEAD;
    const bool exists = whole || k * 32 + LANE < valid, keeps = exists && items[k].second;
    const uint votes = ballot(keeps), rank = kept + popcount(votes & lanes_below());
    if (HAS_REJECTED ? exists : keeps) chunk[keeps ? rank : CHUNK - 1 - (k * 32 + LANE - rank)] = items[k].first;
    kept += popcount(votes);
  }
  return kept;
}

KERNEL select_kept(PARAMS, global ulong* state, uint epoch) {
  BEGIN;
  local kept_t tile[TILE];
  local acc_t counts[WARPS];
  local uint ticket;
  const ulong n = size();
  if (n == 0 && get_global_id(0) == 0) total_store(0, 0);
  if ((ulong)GROUP_ID * TILE >= n) return;
  const uint index = next_tile(env, state, &ticket);
  const ulong first = (ulong)index * TILE + WARP * CHUNK;
  const uint valid = valid_count(first, n, CHUNK);
  local kept_t* chunk = tile + WARP * CHUNK;
  const uint kept =
      valid == CHUNK ? compact_chunk(env, first, CHUNK, true, chunk) : compact_chunk(env, first, valid, false, chunk);
  if (LANE == 0) counts[WARP] = kept;
  sync_group();
  if (WARP == 0) {
    const uint own = LANE < WARPS ? (uint)counts[LANE] : 0, through = warp_inclusive_sum(own),
               total = word_from_lane(through, 31);
    const acc_t found = look_back(env, state, epoch, index, total), earlier = index ? found : 0;
    if (LANE < WARPS) counts[LANE] = earlier + through - own;
    if (LANE == 0 && (index + 1UL) * TILE >= n) total_store(0, earlier + total);
  }
  sync_group();

  // A short first row puts all the others on whole lines. The index wraps around in the lanes before the start.
  const ulong start = counts[WARP];
  const uint skew = (uint)start % 32;
  if (LANE - skew < kept) kept_store(start + (LANE - skew), chunk[LANE - skew]);
  _Pragma("unroll 4") for (uint i = LANE + 32 - skew; i < kept; i += 32) kept_store(start + i, chunk[i]);
#if HAS_REJECTED
  _Pragma("unroll 4") for (uint i = LANE; i < valid - kept; i += 32)
      rejected_store(first - start + i, chunk[CHUNK - 1 - i]);
#endif
}
