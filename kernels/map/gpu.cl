// One short-lived group for each tile. All loads are issued before the first store.
#include "map/tiles.cl"

#define ROWS (ITEMS / RUN)

INLINE void map_tile(ENV, ulong first) {
  const ulong n = size();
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

KERNEL map(PARAMS) {
  BEGIN;
  EACH_OWN_TILE(first) map_tile(env, first);
}
