// A group folds or scans one long line, whose elements lie side by side.
#include "lib/group.cl"

#define TILE (GROUP * ITEMS)

#if SCAN

// A work-item has ITEMS consecutive elements of each tile.
KERNEL sweep_rows(PARAMS) {
  BEGIN;
  local acc_t room[GROUP_ROOM];
  const ulong from = in_line(GROUP_ID), to = out_line(GROUP_ID);
  acc_t carry = ZERO(acc_t);
  for (ulong start = 0; start < length(); start += TILE) {
    const ulong first = start + LID * ITEMS;
    const uint valid = valid_count(first, length(), ITEMS);
    acc_t items[ITEMS], sum = ZERO(acc_t);
    UNROLL for (uint k = 0; k < ITEMS; k += RUN) {
      if (k < valid) in_load_run(from + first + k, items + k);
    }
    UNROLL for (uint k = 0; k < ITEMS; ++k) {
      if (k < valid) items[k] = sum = k ? combine(sum, items[k]) : items[k];
    }
    const scanned_t scanned = group_scan(env, sum, (valid_count(start, length(), TILE) + ITEMS - 1) / ITEMS, room);
    const acc_t before = LID == 0 || !valid ? carry : start ? combine(carry, scanned.before) : scanned.before;
    UNROLL for (uint k = 0; k < ITEMS; ++k) {
      if (k < valid && first) items[k] = combine(before, items[k]);
    }
    UNROLL for (uint k = 0; k < ITEMS; k += RUN) {
      if (k < valid) out_store_run(to + first + k, items + k);
    }
    carry = start ? combine(carry, scanned.total) : scanned.total;
    sync_group();
  }
}

#else

// The operator is commutative, and there is a run for each work-item.
KERNEL sweep_rows(PARAMS) {
  BEGIN;
  local acc_t room[GROUP_ROOM];
  const ulong from = in_line(GROUP_ID);
  acc_t sum = ZERO(acc_t);
  for (ulong start = 0; start < length(); start += TILE) {
    const uint valid = valid_count(start + LID * RUN, length(), TILE);
    acc_t items[ITEMS];
    UNROLL for (uint k = 0; k < ITEMS; k += RUN) {
      if (k * GROUP < valid) in_load_run(from + start + k * GROUP + LID * RUN, items + k);
    }
    UNROLL for (uint k = 0; k < ITEMS; ++k) {
      if (k / RUN * RUN * GROUP < valid) sum = k || start ? combine(sum, items[k]) : items[k];
    }
  }
  sum = group_scan(env, sum, GROUP, room).total;
  if (LID == 0) out_store(GROUP_ID, sum);
}

#endif
