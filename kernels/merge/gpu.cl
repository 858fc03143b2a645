// Merges `first` and `second` into `out`, one group for each tile of the output.
#include "lib/merge_tile.cl"

// The searches below settle a split from its highest bit down. Since TILE is a power of two, those of different tiles
// probe the same few addresses until their last steps.
INLINE bool is_among(ENV, ulong i, ulong outputs) {
  if (i < sub_sat(outputs, second_size())) return true;
  return i < min(outputs, first_size()) && !less(second_load(outputs - 1 - i), first_load(i));
}

INLINE int top_bit(ENV) { return 63 - (int)clz(first_size() | 1); }

// How many of the first `outputs` elements come from `first`.
INLINE ulong find_split(ENV, ulong outputs) {
  ulong split = 0;
  for (ulong step = 1ul << top_bit(env); step; step /= 2) split += is_among(env, split + step - 1, outputs) ? step : 0;
  return split;
}

#if WARP_SIZE
#define SEARCHERS WARP_SIZE
#define BITS (WARP_SIZE < 16 ? 3 : 4)
// The same by a whole warp, several bits at a time.
INLINE ulong find_split_together(ENV, ulong outputs) {
  ulong split = 0;
  for (int shift = top_bit(env) / BITS * BITS; shift >= 0; shift -= BITS) {
    const bool among = LANE + 1 < 1 << BITS && is_among(env, split + ((ulong)(LANE + 1) << shift) - 1, outputs);
    split += (ulong)count_lanes(ballot(among)) << shift;
  }
  return split;
}
#else
#define SEARCHERS 1
#define find_split_together find_split
#endif

// One work-item for each edge of a tile.
KERNEL merge_splits(PARAMS, global ulong* splits) {
  BEGIN;
  const ulong n = first_size() + second_size(), edge = get_global_id(0);
  if (edge * TILE < n + TILE) splits[edge] = find_split(env, min(edge * TILE, n));
}

// Without `splits`, each group searches for its own two.
KERNEL merge_tiles(PARAMS, const global ulong* splits) {
  BEGIN;
  DECLARE_TILE;
  local ulong edges[2];
  const ulong start = (ulong)GROUP_ID * TILE;
  const uint size = valid_count(start, first_size() + second_size(), TILE);
  if (size == 0) return;

  for (uint edge = LID / SEARCHERS; edge < 2; edge += GROUP / SEARCHERS) {
    const ulong split = splits ? splits[GROUP_ID + edge] : find_split_together(env, start + edge * size);
    if (LID % SEARCHERS == 0) edges[edge] = split;
  }
  sync_group();
  const ulong first_start = edges[0], second_start = start - first_start;
  const uint from_first = valid_count(first_start, edges[1], size);

#if ASYNC_COPIES && defined(first_is_array) && defined(second_is_array)
  uint used = 0;
  const piece_t first = stage_array(tile, &used, first_data() + first_start, from_first);
  const piece_t second = stage_array(tile, &used, second_data() + second_start, size - from_first);
  wait_for_copies();
#else
  STAGE_ELEMENTS(size, p < from_first ? first_load(first_start + p) : second_load(second_start + (p - from_first)))
  const piece_t first = piece_at(0, from_first), second = piece_at(from_first, size - from_first);
#endif
  sync_group();
  merge_and_store(env, tile, first, second, start);
}
