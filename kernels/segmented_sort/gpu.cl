// Sorts segments. A group sorts a batch of whole segments at once: it is a merge sort in which only the segment that
// lies across the middle of two runs takes part in their merge. If they are few and short, each has a work-item
// instead.
#include "lib/signals.cl"
#include "segmented_sort/alone.cl"
// It uses what that defines.
#include "segmented_sort/chunks.cl"

#define BATCH (GROUP * ITEMS)

#if PTX
// NVIDIA's compiler ignores a cap on the registers of a kernel that states its group size.
#define CAPPED_KERNEL kernel void
#else
#define CAPPED_KERNEL KERNEL
#endif

#if WARP_SIZE
#define sync_among(work_items) ((work_items) <= WARP_SIZE ? sync_warp() : sync_group())
#else
#define sync_among(work_items) ((void)(work_items), sync_group())
#endif

// Gives a bit for each of a work-item's items that starts a segment or lies past the batch, and in `across` the part
// of the batch that shares a segment with its first item. The segments are among `first` to `last`.
INLINE ulong find_starts(ENV, ulong start, uint length, ulong first, ulong last, uint2* across) {
  const uint own = LID * ITEMS, own_end = min(own + ITEMS, length);
  ulong segment = segment_at(env, start + own, first, last), starts = ~0UL << (own_end - own);
  uint end = valid_count(start, offsets_load(segment + 1), length);
  *across = (uint2)((uint)sub_sat(offsets_load(segment), start), end);
  while (end < own_end) {
    starts |= 1UL << (end - own);
    if (offsets_load(++segment + 1) == start + end) segment = segment_at(env, start + end, segment, last);
    end = valid_count(start, offsets_load(segment + 1), length);
  }
  return starts;
}

// A work-item's share of a merge within the tile, which follows the `done` outputs of others among `work_items`.
INLINE void merge_across(ENV, local uchar* tile, uint begin, uint middle, uint end, uint done, uint work_items) {
  const uint count = begin < middle ? sub_sat(end, begin + done) : 0;
  value_t items[ITEMS];
  if (count > 0) merge_items(env, tile, piece_at(begin, middle - begin), piece_at(middle, end - middle), done, items);
  sync_among(work_items);
  if (count == 0) return;
  UNROLL for (uint k = 0; k < ITEMS; ++k) {
    if (k < count) ((local value_t*)tile)[begin + done + k] = items[k];
  }
}

// Stores to `spare` if that is not null, and otherwise in place. A loop for each would crash PoCL 5's compiler.
INLINE void store_batch(ENV, ulong start, uint length, global value_t* spare, local uchar* tile, uint spread) {
  const uint own = sub_sat(length, LID);
  UNROLL for (uint i = 0; i < BATCH; i += GROUP) {
    if (i < own && spare) spare[start + LID + i] = SLOT(LID, spread)[i];
    if (i < own && !spare) out_store(start + LID + i, SLOT(LID, spread)[i]);
  }
  sync_group();
}

INLINE void sort_own_items(ENV, local value_t* own, ulong starts) {
  value_t items[ITEMS];
  UNROLL for (uint k = 0; k < ITEMS; ++k)
    items[k] = own[k];
  SORT_NEIGHBOURS_WHERE(items, ITEMS, !(starts & 2UL << left))
  UNROLL for (uint k = 0; k < ITEMS; ++k)
    own[k] = items[k];
}

// Where a segment's part of a batch begins, and its length.
INLINE uint2 part_of(ENV, ulong segment, ulong start, uint length) {
  const uint begin = valid_count(start, offsets_load(segment), length);
  return (uint2)(begin, valid_count(start, offsets_load(segment + 1), length) - begin);
}

// `most` starts as SHORT / 2, and is raised to the length of the longest segment.
INLINE void sort_batch(ENV, span_t batch, ulong first, ulong last, global value_t* spare, local uchar* tile,
                       local uint2* across, local uint* most) {
  const uint length = (uint)(batch.end - batch.begin);
  value_t items[ITEMS] = {0};
  UNROLL for (uint row = 0; row < ITEMS; ++row) {
    if (row * GROUP < sub_sat(length, LID)) items[row] = in_load(batch.begin + LID + row * GROUP);
  }
  const bool are_few = last - first < 2 * GROUP;
  for (ulong segment = first + LID; are_few && segment <= last; segment += GROUP) {
    const uint count = part_of(env, segment, batch.begin, length).y;
    if (count > SHORT / 2) atomic_max(most, count);
  }
  sync_group();
  const bool merges = !are_few || *most > SHORT;
  const uint spread = merges ? 0 : SPREAD;
  UNROLL for (uint row = 0; row < ITEMS; ++row)
    SLOT(LID, spread)[row * GROUP] = items[row];
  sync_group_globally();

  for (ulong segment = first + LID; !merges && segment <= last; segment += GROUP) {
    const uint2 part = across[LID] = part_of(env, segment, batch.begin, length);
    if (part.y > 1 && *most == SHORT / 2) sort_alone(env, tile, across + LID, SHORT / 2);
    if (part.y > 1 && *most > SHORT / 2) sort_alone(env, tile, across + LID, SHORT);
  }
  uint2 own_segment = (uint2)(LID * ITEMS);
  if (merges && LID * ITEMS < length) {
    const ulong starts = find_starts(env, batch.begin, length, first, last, &own_segment);
    sort_own_items(env, (local value_t*)tile + LID * ITEMS, starts);
  }
  // A short segment is merged at once by one work-item, or else every level would have a few of them.
  const bool is_short = own_segment.y - own_segment.x <= ITEMS;
  across[LID] = is_short ? (uint2)(LID * ITEMS) : own_segment;
  sync_group();
  merge_across(env, tile, own_segment.x, LID * ITEMS, is_short ? own_segment.y : 0, 0, GROUP);
  sync_group();
  for (uint team = 1; team * ITEMS < (merges && longest() > ITEMS ? length : 0); team *= 2) {
    const uint leader = LID & ~(2 * team - 1), middle = (leader + team) * ITEMS;
    const uint2 segment = across[leader + team];
    sync_among(2 * team);
    merge_across(env, tile, max(segment.x, leader * ITEMS), middle, min(segment.y, middle + team * ITEMS),
                 (LID - leader) * ITEMS, 2 * team);
  }
  sync_group();
  store_batch(env, batch.begin, length, spare, tile, spread);
}

// One group for each window. It passes over those whose owners have fewer than `levels` levels. `in` is `out`.
CAPPED_KERNEL sort_windows(PARAMS, const global ulong* owners, global value_t* spare, uint levels) {
  BEGIN;
  DECLARE_TILE;
  local uint2 across[GROUP];
  local uint most[3];
  if (LID < 3) most[LID] = SHORT / 2;
  sync_group();
  const ulong first = owners[GROUP_ID], last = owners[GROUP_ID + 1];
  const span_t owner = elements_of(env, first), second = chunk_of(env, owner, GROUP_ID, 1);
  span_t chunk = chunk_of(env, owner, GROUP_ID, 0), inside = {0, 0};
  if (first < last) {
    inside.begin = offsets_load(first + 1);
    inside.end = offsets_load(last);
  }
  if (first < last && first != skipped() && levels_of(owner) == 0 && inside.end - chunk.begin <= BATCH) {
    inside.begin = chunk.end = chunk.begin;
  }
  const uint chunks = (chunk.begin < chunk.end) + (second.begin < second.end);
  const uint batches = levels_of(owner) < levels ? 0 : chunks + (inside.begin < inside.end);
  for (uint k = 0; k < batches; ++k) {
    const span_t batch = k == chunks ? inside : k == 0 ? chunk : second;
    sort_batch(env, batch, first, k == chunks ? last - 1 : first, k < chunks && levels_of(owner) % 2 ? spare : 0, tile,
               across, most + k);
  }
}

// Where a merge stands at one end of a chunk.
typedef struct {
  ulong first, second, out;
} edge_t;

typedef struct {
  edge_t edges[4 * MOST_WINDOWS];
  uint busy[2 * MOST_WINDOWS], busy_count;
} chunks_t;

#define SOURCE(i) (pass % 2 ? spare[i] : in_load(i))

// A pass over a share of `each` windows, up to MOST_WINDOWS. A work-item first finds each end of each of their chunks.
INLINE void merge_share(ENV, const global ulong* owners, ulong windows, uint each, uint share, uint pass,
                        global value_t* spare, local uchar* tile, local chunks_t* found) {
  if (LID == 0) found->busy_count = 0;
  sync_group();
  const ulong window = (ulong)share * each + LID / 4;
  if (LID / 4 < each && window < windows) {
    const span_t owner = elements_of(env, owners[window]), chunk = chunk_of(env, owner, window, LID / 2 % 2);
    const pair_t pair = pair_of(owner, chunk, pass);
    if (pair.start < pair.end) {
      const ulong outputs = (LID % 2 ? chunk.end : chunk.begin) - pair.start;
      FIND_SPLIT(ulong, split, outputs, pair.middle - pair.start, pair.end - pair.middle,
                 less(SOURCE(pair.middle + j), SOURCE(pair.start + i)))
      const edge_t edge = {pair.start + split, pair.middle + outputs - split, pair.start + outputs};
      found->edges[LID] = edge;
      if (LID % 2 == 0) found->busy[atomic_inc(&found->busy_count)] = LID;
    }
  }
  sync_group();

  const uint chunks = found->busy_count;
  for (uint k = 0; k < chunks; ++k) {
    const edge_t from = found->edges[found->busy[k]], to = found->edges[found->busy[k] + 1];
    const uint length = (uint)(to.out - from.out), early = valid_count(from.first, to.first, length);
    STAGE_ELEMENTS(length, SOURCE(p + (p < early ? from.first : from.second - early)))
    sync_group();
    value_t items[ITEMS];
    merge_items(env, tile, piece_at(0, early), piece_at(early, length - early), LID * ITEMS, items);
    share_items(tile, items);
    store_batch(env, from.out, length, pass % 2 ? 0 : spare, tile, 0);
  }
}

#if PROGRESS
// All passes in one launch, since most calls need none. Shares are dealt in order, so a group only ever waits for
// groups that are running. `counters` has two lines, for the shares dealt and those done, and is left at zero.
KERNEL merge_chunks(PARAMS, const global ulong* owners, ulong windows, uint each, global value_t* spare,
                    global uint* counters) {
  BEGIN;
  DECLARE_TILE;
  local chunks_t found;
  local uint dealt;
  const span_t longest_segment = {0, longest()};
  const uint shares = (levels_of(longest_segment) + 1) / 2 * 2 * GROUPS;
  while (shares > 0) {
    if (LID == 0) {
      const uint ticket = dealt = take_ticket_among(counters, shares + GROUPS);
      if (ticket < shares) wait_for_count(counters + 32, ticket / GROUPS * GROUPS);
    }
    sync_group_globally();
    const uint share = dealt;
    if (share >= shares) return;
    merge_share(env, owners, windows, each, share % GROUPS, share / GROUPS, spare, tile, &found);
    sync_group_globally();
    if (LID == 0) {
      device_fence();
      take_ticket_among(counters + 32, shares);
    }
  }
}
#else
KERNEL merge_chunks(PARAMS, const global ulong* owners, ulong windows, uint each, global value_t* spare, uint pass) {
  BEGIN;
  DECLARE_TILE;
  local chunks_t found;
  merge_share(env, owners, windows, each, GROUP_ID, pass, spare, tile, &found);
}
#endif
