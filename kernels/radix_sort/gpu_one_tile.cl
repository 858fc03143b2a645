// A whole radix sort in one group, for up to a tile of items.
#include "radix_sort/rank.cl"

KERNEL sort_one_tile(PARAMS) {
  BEGIN;
  local tile_t tile LINE_ALIGNED;
  local counters_t counters LINE_ALIGNED;
  local picker_t picker;
  const uint n = (uint)size(), rows = max((n + GROUP - 1) / GROUP, 1U), first = first_of_member(rows);
  item_t items[ITEMS] = {0};
  EACH_ROW(row) items[row] = first + TEAM * row < n ? load_item(USER_ARRAYS, first + TEAM * row) : padding_item(flip());
  _Pragma("unroll 1") for (uint pass = 0; pass < PASSES; ++pass) {
    if (LID == 0) picker = picker_for(pass);
    uint counts[DIGITS_EACH], starts[DIGITS_EACH];
    count_digits(items, rows, picker_for(pass), first_own_digit(flip(), pass), &counters, counts);
    scan_counters(counts, first_own_digit(flip(), pass), &counters, starts);
    place_items(&tile, items, rows, &picker, &counters);
    sync_group_globally();
    EACH_ROW(row) items[row] = tile_item(&tile, first + TEAM * row);
  }
  for (uint i = LID; i < n; i += GROUP) store_item(USER_ARRAYS, i, tile_item(&tile, i));
}
