// One short-lived group for each tile. All loads are issued before the first store.
#include "lib/base.cl"

#define TILE (GROUP * ITEMS)
#define ROWS (ITEMS / RUN)

KERNEL map(PARAMS) {
  BEGIN;
  const ulong n = size(), first = (ulong)get_group_id(0) * TILE;
  if (first + TILE <= n) {
    in_t items[ROWS][RUN];
    UNROLL for (uint row = 0; row < ROWS; ++row)
      in_load_run(first + (row * GROUP + LID) * RUN, items[row]);
    UNROLL for (uint row = 0; row < ROWS; ++row)
      out_store_run(first + (row * GROUP + LID) * RUN, items[row]);
  } else {
    for (ulong i = first + LID; i < n; i += GROUP) out_store(i, in_load(i));
  }
}
