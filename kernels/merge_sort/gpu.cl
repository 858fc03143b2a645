// The passes of a merge sort, each from `in` to `out`. Runs are merged four at a time, since a level of merging costs
// much less in local memory than a trip through global memory does.
#include "lib/merge_tile.cl"
#include "merge_sort/ways.cl"

// A work-item with fewer than ITEMS elements repeats its greatest, which a stable sort leaves at the end.
INLINE void sort_own_items(ENV, local uchar* tile, uint byte, uint count, value_t* items) {
  value_t greatest = TILE_AT(byte);
  for (uint k = 1; count < ITEMS && k < count; ++k) {
    const value_t later = TILE_AT(byte + k * VALUE_BYTES);
    if (!less(later, greatest)) greatest = later;
  }
  UNROLL for (uint k = 0; k < ITEMS; ++k) {
    const value_t item = TILE_AT(byte + k * VALUE_BYTES);
    items[k] = k < count ? item : greatest;
  }
  SORT_NEIGHBOURS(items, ITEMS)
}

// Makes runs of TILE elements. `in` may be `out`.
KERNEL sort_tiles(PARAMS) {
  BEGIN;
  DECLARE_TILE;
  const ulong start = (ulong)GROUP_ID * TILE;
  const uint length = valid_count(start, size(), TILE), own = LID * ITEMS;
  if (length == 0) return;

#if ASYNC_COPIES && defined(in_is_array)
  uint used = 0;
  const piece_t staged = stage_array(tile, &used, in_data() + start, length);
  wait_for_copies();
#else
  STAGE_ELEMENTS(length, in_load(start + p))
  const piece_t staged = piece_at(0, length);
#endif
  sync_group_globally();

  value_t items[ITEMS] = {0};
  if (own < length) sort_own_items(env, tile, staged.byte + own * VALUE_BYTES, length - own, items);
  for (uint team = 1;; team *= 2) {
    share_items(tile, items);
    if (team * ITEMS >= length) break;
    const uint begin = min((LID & ~(2 * team - 1)) * ITEMS, length), middle = min(begin + team * ITEMS, length);
    const uint end = min(middle + team * ITEMS, length);
    merge_items(env, tile, piece_at(begin, middle - begin), piece_at(middle, end - middle), own - begin, items);
  }
  store_tile(env, tile, start, length);
}

// One work-item for each tile finds where, in each of its runs, the tile's elements end. Up to `few` elements, the
// groups of `merge_ways` do that sooner.
KERNEL find_ends(PARAMS, uint level, ulong few, global ulong* ends) {
  BEGIN;
  const ulong index = get_global_id(0);
  if (index * TILE >= size() || size() <= few) return;
  const ways_t ways = ways_of_tile(env, index, level);
  ulong at[WAYS];
  select_alone(env, ways, min((index + 1) * TILE, size()) - ways.start, at);
  UNROLL for (uint way = 0; way < WAYS; ++way)
    ends[index * WAYS + way] = at[way];
}

// Makes runs WAYS times as long, one group for each tile of the output.
KERNEL merge_ways(PARAMS, uint level, ulong few, const global ulong* ends) {
  BEGIN;
  DECLARE_TILE;
  local edge_t edges[2];
  const ulong index = GROUP_ID, start = index * TILE;
  const uint length = valid_count(start, size(), TILE);
  if (length == 0) return;

  const ways_t ways = ways_of_tile(env, index, level);
  if (LID < 2 * WAYS) {
    const uint side = LID / WAYS, way = LID % WAYS;
    const ulong outputs = start + side * length - ways.start;
    const bool found = size() > few;
    edges[side].at[way] = found && outputs ? ends[(index + side - 1) * WAYS + way] : start_of_way(ways, way);
    edges[side].blocks[way] = 0;
    if (way == 0) edges[side].left = found ? 0 : (uint)outputs;
  }
  select_together(env, ways, edges, (local value_t*)tile);

  ulong from[WAYS];
  piece_t pieces[WAYS];
  uint taken = 0;
  UNROLL for (uint way = 0; way < WAYS; ++way) {
    from[way] = edges[0].at[way];
    pieces[way] = piece_at(taken, valid_count(from[way], edges[1].at[way], length - taken));
    taken += pieces[way].size;
  }
  const uint early = pieces[0].size + pieces[1].size;

#if ASYNC_COPIES && defined(in_is_array)
  uint used = 0;
  UNROLL for (uint way = 0; way < WAYS; ++way) {
    pieces[way] = stage_array(tile, &used, in_data() + from[way], pieces[way].size);
  }
  wait_for_copies();
#else
  const uint second = pieces[0].size, fourth = early + pieces[2].size;
  STAGE_ELEMENTS(length, in_load(p + (p < early ? (p < second ? from[0] : from[1] - second)
                                                : (p < fourth ? from[2] - early : from[3] - fourth))))
#endif
  sync_group();

  // The two pairs are merged side by side; the later pair starts with a fresh work-item.
  const uint late_start = (early + ITEMS - 1) / ITEMS * ITEMS, own = LID * ITEMS;
  const bool late = own >= late_start;
  value_t items[ITEMS];
  merge_items(env, tile, late ? pieces[2] : pieces[0], late ? pieces[3] : pieces[1], late ? own - late_start : own,
              items);
  share_items(tile, items);
  merge_and_store(env, tile, piece_at(0, early), piece_at(late_start, length - early), start);
}

#if RANKED
// To hide their latency, an element's searches are shared by WAYS work-items, each of which runs several at once.
#define SEARCHES 4
#define SLOTS (GROUP / WAYS)

// Merges a few runs of TILE elements in one launch: each element finds its place by a search in every other run.
KERNEL merge_by_rank(PARAMS) {
  BEGIN;
  local uint ranks[GROUP];
  const uint n = (uint)size(), position = GROUP_ID * SLOTS + LID % SLOTS;
  if (GROUP_ID * SLOTS >= n) return;
  const uint index = min(position, n - 1), own_run = index / TILE;
  const value_t own = in_load(index);

  uint rank = 0;
  for (uint batch = LID / SLOTS * SEARCHES; batch * TILE < n; batch += WAYS * SEARCHES) {
    uint at[SEARCHES];
    UNROLL for (uint k = 0; k < SEARCHES; ++k)
      at[k] = (batch + k) * TILE;
    // The stride of one comes twice, since there are TILE + 1 answers.
    for (uint twice = TILE; twice; twice /= 2) {
      const uint stride = (twice + 1) / 2;
      value_t others[SEARCHES];
      UNROLL for (uint k = 0; k < SEARCHES; ++k)
        others[k] = in_load(min(at[k] + stride, n) - 1);
      UNROLL for (uint k = 0; k < SEARCHES; ++k)
        at[k] += goes_before(env, others[k], own, batch + k > own_run) ? stride : 0;
    }
    UNROLL for (uint k = 0; k < SEARCHES; ++k) {
      rank += batch + k == own_run ? 0 : sub_sat(min(at[k], n), (batch + k) * TILE);
    }
  }
  ranks[LID] = rank;
  sync_group();
  if (LID >= SLOTS || position >= n) return;
  UNROLL for (uint other = 1; other < WAYS; ++other)
    rank += ranks[LID + other * SLOTS];
  out_store(index % TILE + rank, own);
}
#endif
