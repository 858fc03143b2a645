// Cuts the walk into tiles. Then one pass, one group for each tile. ITEMS is odd, and below 31.
#include "lib/group_sum.cl"
#include "lib/stage_array.cl"
#include "set_operation/path.cl"

#define TILE (GROUP * ITEMS)
// A cut may come one element early, which makes the piece after it one longer.
#define STRIDE (TILE - 1)
#define STEPS (ITEMS + 1)

#define combine(a, b) ((a) + (b))
#include "lib/look_back.cl"

INLINE ulong tile_count(ENV) { return divide_up(total_size(env), STRIDE); }

KERNEL cut_tiles(PARAMS, global cut_t* cuts) {
  BEGIN;
  const ulong index = (ulong)GROUP_ID * GROUP + LID;
  if (index <= tile_count(env)) cuts[index] = cut_at(env, index * STRIDE);
}

#define LEFT_PIECE(i) TILE_AT(first.byte + (i) * VALUE_BYTES)
#define RIGHT_PIECE(j) TILE_AT(second.byte + (j) * VALUE_BYTES)

// Leaves in `items` what the work-item's steps take, and gives a bit for each that is kept.
INLINE uint walk_tile(ENV, local uchar* tile, piece_t first, piece_t second, local uint2* starts, value_t* items) {
  FIND_CUT(uint, LID * ITEMS, first.size, second.size, LEFT_PIECE, RIGHT_PIECE)
  uint i = first.byte + left * VALUE_BYTES, j = second.byte + right * VALUE_BYTES, wanted = 0;
  starts[LID] = (uint2)(i, j);
  if (LID == 0) starts[GROUP] = (uint2)(first.byte + first.size * VALUE_BYTES, second.byte + second.size * VALUE_BYTES);
  sync_group();
  const uint2 stop = starts[LID + 1];
  UNROLL for (uint k = 0; k < STEPS; ++k) {
    const value_t earlier = TILE_AT(i), later = TILE_AT(j);
    const bool has_left = i < stop.x, has_right = j < stop.y;
    const bool takes_left = has_left && !(has_right && less(later, earlier));
    const bool takes_right = has_right && !(takes_left && less(earlier, later));
    items[k] = takes_left ? earlier : later;
    if ((takes_left | takes_right) & is_kept(KEEPS, !takes_right, !takes_left)) wanted |= 1U << k;
    i += takes_left ? VALUE_BYTES : 0;
    j += takes_right ? VALUE_BYTES : 0;
  }
  return wanted;
}

// Moves what the tile keeps to its front, and gives how many that is.
INLINE uint compact_tile(ENV, cut_t from, cut_t to, local uchar* tile, local uint2* starts, local sums_t* sums) {
  const uint lefts = valid_count(from.left, to.left, TILE), rights = valid_count(from.right, to.right, TILE - lefts);
  value_t items[STEPS];
#if ASYNC_COPIES && defined(left_is_array) && defined(right_is_array)
  uint used = 0;
  const piece_t first = stage_array(tile, &used, left_data() + from.left, lefts);
  const piece_t second = stage_array(tile, &used, right_data() + from.right, rights);
  wait_for_copies();
#else
  UNROLL for (uint k = 0; k < ITEMS; ++k) {
    const uint i = LID + k * GROUP;
    if (i < lefts + rights) items[k] = i < lefts ? left_load(from.left + i) : right_load(from.right + (i - lefts));
  }
  UNROLL for (uint k = 0; k < ITEMS; ++k) {
    if (LID + k * GROUP < lefts + rights) TILE_AT((LID + k * GROUP) * VALUE_BYTES) = items[k];
  }
  const piece_t first = piece_at(0, lefts), second = piece_at(lefts, rights);
#endif
  sync_group();
  const uint wanted = walk_tile(env, tile, first, second, starts, items);
  const prefix_t prefix = sum_over_group(popcount(wanted), sums);
  // Only ranges that are not sorted can give more than a tile.
  uint rank = min(prefix.before, (uint)TILE);
  UNROLL for (uint k = 0; k < STEPS; ++k) {
    if (wanted >> k & 1) TILE_AT(rank++ * VALUE_BYTES) = items[k];
  }
  return min(prefix.total, (uint)TILE);
}

KERNEL keep_tiles(PARAMS, global uint2* state, uint epoch, const global cut_t* cuts) {
  BEGIN;
  // With room for the lines that align two pieces, and for a work-item's steps beyond the end.
  local uchar tile[(TILE + STEPS) * sizeof(value_t) + 512] LINE_ALIGNED;
  local uint2 starts[GROUP + 1];
  local sums_t sums;
  local lookout_t lookout;
  const uint tiles = (uint)tile_count(env);
  if (tiles == 0 && get_global_id(0) == 0) total_store(0, 0);
  if (GROUP_ID >= tiles) return;
  looked_t looked = take_tile_among(tiles, state, &lookout);
  uint kept;
  do {
    kept = compact_tile(env, cuts[looked.next], cuts[looked.next + 1], tile, starts, &sums);
    looked = look_back(env, state, epoch, looked, kept, &lookout);
  } while (looked.next != NO_TILE);
  // Nor can any others give more than `most()`.
  const ulong start = looked.own ? looked.earlier : 0;
  if (LID == 0 && looked.own == tiles - 1) total_store(0, min(start + kept, most()));
  kept = valid_count(start, most(), kept);
  // A short first row puts all the others on whole lines. The index wraps around in the work-items before the start.
  const uint skew = (uint)start % (GROUP < 32 ? GROUP : 32);
  if (LID - skew < kept) out_store(start + (LID - skew), TILE_AT((LID - skew) * VALUE_BYTES));
  _Pragma("unroll 4") for (uint i = LID + GROUP - skew; i < kept; i += GROUP)
      out_store(start + i, TILE_AT(i * VALUE_BYTES));
}
