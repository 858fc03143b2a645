// Cuts the walk into tiles. Then two passes, with no waiting between groups: count what each span of tiles keeps, and
// store it. ITEMS is below 31.
#define combine(a, b) ((a) + (b))
typedef ulong acc_t;
#include "lib/group.cl"
#include "set_operation/path.cl"

#define TILE (GROUP * ITEMS)
// A cut may come one element early, which makes the piece after it one longer.
#define STRIDE (TILE - 1)
#define STEPS (ITEMS + 1)

INLINE ulong tile_count(ENV) { return divide_up(total_size(env), STRIDE); }

KERNEL cut_tiles(PARAMS, global cut_t* cuts) {
  BEGIN;
  const ulong index = (ulong)GROUP_ID * GROUP + LID;
  if (index <= tile_count(env)) cuts[index] = cut_at(env, index * STRIDE);
}

// Leaves in `items` what the work-item's steps take, and gives a bit for each that is kept.
INLINE uint walk_tile(ENV, const global cut_t* cuts, uint keeps, local value_t* tile, local uint2* starts,
                      value_t* items) {
  const cut_t from = cuts[0], to = cuts[1];
  const uint lefts = valid_count(from.left, to.left, TILE);
  const uint valid = lefts + valid_count(from.right, to.right, TILE - lefts);
  UNROLL for (uint k = 0; k < ITEMS; ++k) {
    const uint i = LID + k * GROUP;
    if (i < valid) items[k] = i < lefts ? left_load(from.left + i) : right_load(from.right + (i - lefts));
  }
  UNROLL for (uint k = 0; k < ITEMS; ++k) {
    if (LID + k * GROUP < valid) tile[LID + k * GROUP] = items[k];
  }
  sync_group();
  const cut_t begin = {0, lefts}, end = {lefts, valid};
  const cut_t start = find_cut(env, begin, end, LID * ITEMS, true, tile);
  uint i = (uint)start.left, j = (uint)start.right, wanted = 0;
  starts[LID] = (uint2)(i, j);
  sync_group();
  const uint2 stop = LID + 1 < GROUP ? starts[LID + 1] : (uint2)(lefts, valid);
  UNROLL for (uint k = 0; k < STEPS; ++k) {
    const value_t left = tile[i], right = tile[j];
    const bool has_left = i < stop.x, has_right = j < stop.y;
    const bool left_only = has_left && (!has_right || less(left, right));
    const bool right_only = has_right && !left_only && (!has_left || less(right, left));
    items[k] = right_only ? right : left;
    wanted |= (is_kept(keeps, left_only, right_only) & (has_left | has_right)) << k;
    i += has_left & !right_only;
    j += has_right & !left_only;
  }
  return wanted;
}

KERNEL count_spans(PARAMS, global ulong* counts, const global cut_t* cuts, uint keeps, uint spans) {
  BEGIN;
  local value_t tile[TILE + 1];
  local uint2 starts[GROUP];
  local acc_t room[GROUP_ROOM];
  const span_t span = span_of(GROUP_ID, tile_count(env), spans, 1);
  ulong kept = 0;
  for (ulong index = span.begin; index < span.end; ++index) {
    value_t items[STEPS];
    kept += popcount(walk_tile(env, cuts + index, keeps, tile, starts, items));
    sync_group();
  }
  kept = group_scan(env, kept, GROUP, room).total;
  if (LID == 0) counts[GROUP_ID] = kept;
}

KERNEL store_spans(PARAMS, const global ulong* counts, const global cut_t* cuts, uint keeps, uint spans,
                   uint first_span) {
  BEGIN;
  local value_t tile[TILE + 1];
  local uint2 starts[GROUP];
  local acc_t room[GROUP_ROOM];
  const span_t span = span_of(first_span + GROUP_ID, tile_count(env), spans, 1);
  ulong written = 0;
  for (uint i = LID; i < first_span + GROUP_ID; i += GROUP) written += counts[i];
  written = group_scan(env, written, GROUP, room).total;
  sync_group();
  for (ulong index = span.begin; index < span.end; ++index) {
    value_t items[STEPS];
    const uint wanted = walk_tile(env, cuts + index, keeps, tile, starts, items);
    const scanned_t scanned = group_scan(env, popcount(wanted), GROUP, room);
    // Only ranges that are not sorted can give more than a tile, or than `most()`.
    const uint kept = valid_count(written, most(), min((uint)scanned.total, (uint)TILE));
    uint rank = LID ? (uint)scanned.before : 0;
    UNROLL for (uint k = 0; k < STEPS; ++k) {
      if (wanted >> k & 1 && rank < kept) tile[rank++] = items[k];
    }
    sync_group();
    for (uint i = LID; i < kept; i += GROUP) out_store(written + i, tile[i]);
    written += kept;
    sync_group();
  }
  if (GROUP_ID == GROUPS - 1 && LID == 0) total_store(0, min(written, most()));
}
