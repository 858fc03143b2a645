// A whole radix sort in one group, for up to a tile of items.
#include "radix_sort/group.cl"

KERNEL sort_one_tile(PARAMS) {
  BEGIN;
  local tile_t tile LINE_ALIGNED;
  local counters_t counters LINE_ALIGNED;
  local sums_t sums;
  const uint n = (uint)size();
  load_tile(&tile, USER_ARRAYS, n, flip());
  sort_tile_by_bits(&tile, 0, 8 * KEY_BYTES, flip(), &counters, &sums);
  for (uint i = LID; i < n; i += GROUP) store_item(USER_ARRAYS, i, tile_item(&tile, i));
}
