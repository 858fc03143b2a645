// For up to 64 slots. Each work-item has a table of its own in local memory, so nothing is atomic.
#include "reduce_indexed/items.cl"

INLINE void take(ENV, in_t item, local acc_t* own, ulong* filled) {
  local acc_t* const place = own + (uint)item.first * GROUP;
  if (*filled >> item.first & 1) {
    *place = combine(*place, item.second);
  } else {
    *place = item.second;
    *filled |= 1UL << item.first;
  }
}

KERNEL fill_tables(PARAMS, global entry_t* tables, uint slots) {
  BEGIN;
  local acc_t folds[ROOM] LINE_ALIGNED;
  local ulong filled_by[GROUP];
  ulong filled = 0;
  TAKE_ITEMS(take(env, item, folds + LID, &filled))
  filled_by[LID] = filled;
  sync_group();

  for (uint half_size = GROUP / 2; half_size > 0; half_size /= 2) {
    const ulong other = LID < half_size ? filled_by[LID + half_size] : 0;
    for (uint slot = 0; slot < slots; ++slot) {
      if (!(other >> slot & 1)) continue;
      in_t item;
      item.first = slot;
      item.second = folds[slot * GROUP + LID + half_size];
      take(env, item, folds + LID, &filled);
    }
    if (LID < half_size) filled_by[LID] = filled;
    sync_group();
  }
  for (uint slot = LID; slot < slots; slot += GROUP) {
    tables[GROUP_ID * slots + slot].first = folds[slot * GROUP];
    tables[GROUP_ID * slots + slot].second = filled_by[0] >> slot & 1;
  }
}
