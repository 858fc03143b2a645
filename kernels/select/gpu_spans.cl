// Two passes, with no waiting between groups: count what every span but the last keeps, then compact each, tile by
// tile. ITEMS is odd and below 32.
#define TILE (GROUP * ITEMS)
#define combine(a, b) ((a) + (b))
typedef ulong acc_t;
#include "lib/group.cl"

KERNEL count_spans(PARAMS, global ulong* counts) {
  BEGIN;
  local acc_t room[GROUP_ROOM];
  const span_t span = span_of(GROUP_ID, size(), GROUPS + 1, TILE);
  ulong kept = 0, first = span.begin;
  for (; first + TILE <= span.end; first += TILE) {
    uint found = 0;
    UNROLL for (uint k = 0; k < ITEMS; ++k)
      found += in_load(first + LID + k * GROUP).second;
    kept += found;
  }
  for (ulong i = first + LID; i < span.end; i += GROUP) kept += in_load(i).second;
  kept = group_scan(env, kept, GROUP, room).total;
  if (LID == 0) counts[GROUP_ID] = kept;
}

KERNEL select_kept(PARAMS, const global ulong* counts) {
  BEGIN;
  local kept_t tile[TILE];
  local uchar flags[TILE];
  local acc_t room[GROUP_ROOM];
  const span_t span = span_of(GROUP_ID, size(), GROUPS, TILE);
  const ulong earlier = fold_partials(env, counts, GROUP_ID, room);
  ulong start = GROUP_ID ? earlier : 0;
  for (ulong first = span.begin; first < span.end; first += TILE) {
    const uint valid = valid_count(first, span.end, TILE);
    // The tail repeats the last element, so that no load waits behind a branch.
    UNROLL for (uint k = 0; k < ITEMS; ++k) {
      const uint i = LID + k * GROUP;
      const in_t item = in_load(first + min(i, valid - 1));
      tile[i] = item.first;
      flags[i] = i < valid && item.second;
    }
    sync_group();
    kept_t items[ITEMS];
    uint keeps = 0;
    UNROLL for (uint k = 0; k < ITEMS; ++k) {
      items[k] = tile[LID * ITEMS + k];
      keeps |= (uint)flags[LID * ITEMS + k] << k;
    }
    const scanned_t scanned = group_scan(env, popcount(keeps), GROUP, room);
    const uint kept = (uint)scanned.total;
    uint rank = LID ? (uint)scanned.before : 0;
    UNROLL for (uint k = 0; k < ITEMS; ++k) {
      const uint keep = keeps >> k & 1;
      if (HAS_REJECTED || keep) tile[keep ? rank : kept + LID * ITEMS + k - rank] = items[k];
      rank += keep;
    }
    sync_group();
    for (uint i = LID; i < kept; i += GROUP) kept_store(start + i, tile[i]);
#if HAS_REJECTED
    for (uint i = LID; i < valid - kept; i += GROUP) rejected_store(first - start + i, tile[kept + i]);
#endif
    start += kept;
    sync_group();
  }
  if (GROUP_ID == GROUPS - 1 && LID == 0) total_store(0, start);
}
