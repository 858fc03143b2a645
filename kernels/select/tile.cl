// A group compacts a tile of `in` in local memory, and then stores what it keeps and what it rejects.
#include "lib/group_sum.cl"

#define TILE (GROUP * ITEMS)

typedef struct {
  uint before;  // How many are kept ahead of those that this work-item helps to store,
  uint kept;    // how many those are,
  uint total;   // and how many the tile keeps.
} counted_t;

typedef struct {
  kept_t items[TILE];
  uchar flags[WARP_SIZE ? 1 : TILE];
  sums_t sums;
} tile_t;

#if WARP_SIZE

// Each warp compacts its chunk, a row to a ballot: what it keeps from the front, and what it rejects from the back.
#define CHUNK (WARP_SIZE * ITEMS)
// Rows that are loaded before they are used. All of them at once can take so many registers that fewer groups fit.
#define AHEAD 12

// Gives the number kept. `whole` is a constant.
INLINE uint compact_chunk(ENV, ulong first, uint valid, const bool whole, local kept_t* chunk) {
  in_t items[ITEMS];
  uint kept = 0;
  UNROLL for (uint row = 0; row < ITEMS + AHEAD; ++row) {
    if (row < ITEMS && (whole || row * WARP_SIZE + LANE < valid)) items[row] = in_load(first + LANE + row * WARP_SIZE);
    if (row < AHEAD) continue;
    const uint k = row - AHEAD, i = k * WARP_SIZE + LANE;
    const bool exists = whole || i < valid, keeps = exists && items[k].second;
    const lanes_t votes = ballot(keeps);
    const uint rank = kept + count_below(votes);
    if (HAS_REJECTED ? exists : keeps) chunk[keeps ? rank : CHUNK - 1 - (i - rank)] = items[k].first;
    kept += count_lanes(votes);
  }
  return kept;
}

INLINE counted_t compact_tile(ENV, ulong first, local tile_t* tile) {
  first += WARP * CHUNK;
  const uint valid = valid_count(first, size(), CHUNK);
  local kept_t* chunk = tile->items + WARP * CHUNK;
  const uint kept =
      valid == CHUNK ? compact_chunk(env, first, CHUNK, true, chunk) : compact_chunk(env, first, valid, false, chunk);
  const prefix_t prefix = sum_over_warps(kept, &tile->sums);
  const counted_t counted = {prefix.before, kept, prefix.total};
  return counted;
}

// `start` were kept before the tile. The group must have synchronised since `compact_tile`.
INLINE void store_tile(ENV, VL_UNUSED ulong first, ulong start, counted_t counted, const local tile_t* tile) {
  const local kept_t* chunk = tile->items + WARP * CHUNK;
  start += counted.before;
  // A short first row puts all the others on whole lines. The index wraps around in the lanes before the start.
  const uint skew = (uint)start % WARP_SIZE;
  if (LANE - skew < counted.kept) kept_store(start + (LANE - skew), chunk[LANE - skew]);
  _Pragma("unroll 4") for (uint i = LANE + WARP_SIZE - skew; i < counted.kept; i += WARP_SIZE)
      kept_store(start + i, chunk[i]);
#if HAS_REJECTED
  first += WARP * CHUNK;
  const uint rejected = valid_count(first, size(), CHUNK) - counted.kept;
  _Pragma("unroll 4") for (uint i = LANE; i < rejected; i += WARP_SIZE)
      rejected_store(first - start + i, chunk[CHUNK - 1 - i]);
#endif
}

#else

// Each work-item looks after ITEMS consecutive elements: an odd number, with a bit of one word for each.
INLINE counted_t compact_tile(ENV, ulong first, local tile_t* tile) {
  const uint valid = valid_count(first, size(), TILE);
  if (SPECIALISES && valid == TILE) {
    UNROLL for (uint k = 0; k < ITEMS; ++k) {
      const in_t item = in_load(first + LID + k * GROUP);
      tile->items[LID + k * GROUP] = item.first;
      tile->flags[LID + k * GROUP] = item.second;
    }
  } else {
    // The tail repeats the last element, so that no load waits behind a branch.
    UNROLL for (uint k = 0; k < ITEMS; ++k) {
      const uint i = LID + k * GROUP;
      const in_t item = in_load(first + min(i, valid - 1));
      tile->items[i] = item.first;
      tile->flags[i] = i < valid && item.second;
    }
  }
  sync_group();
  kept_t items[ITEMS];
  uint keeps = 0;
  UNROLL for (uint k = 0; k < ITEMS; ++k) {
    items[k] = tile->items[LID * ITEMS + k];
    keeps |= (uint)tile->flags[LID * ITEMS + k] << k;
  }
  const prefix_t prefix = sum_over_group(popcount(keeps), &tile->sums);
  uint rank = prefix.before;
  UNROLL for (uint k = 0; k < ITEMS; ++k) {
    const uint keep = keeps >> k & 1;
    if (HAS_REJECTED || keep) tile->items[keep ? rank : prefix.total + LID * ITEMS + k - rank] = items[k];
    rank += keep;
  }
  const counted_t counted = {0, prefix.total, prefix.total};
  return counted;
}

INLINE void store_tile(ENV, VL_UNUSED ulong first, ulong start, counted_t counted, const local tile_t* tile) {
  for (uint i = LID; i < counted.kept; i += GROUP) kept_store(start + i, tile->items[i]);
#if HAS_REJECTED
  const uint rejected = valid_count(first, size(), TILE) - counted.kept;
  for (uint i = LID; i < rejected; i += GROUP) rejected_store(first - start + i, tile->items[counted.kept + i]);
#endif
}

#endif
