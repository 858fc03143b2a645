// One group's part of a pass. Gives whether the launch is to go on.
#include "sweep/fold.cl"

#define TILE (GROUP * ITEMS)
#define ROWS (ITEMS / RUN)

INLINE bool OWN(pass)(ENV, uint part, uint parts, VL_UNUSED uint turn, VL_UNUSED local uint* room) {
#if FOLDS
  before_t before = neutral_before();
  for (uint i = 2 * LID + turn % 2; i < sums_before(); i += 2 * GROUP) before = combine_before(before, before_load(i));
  FOLD_GROUP(before_t, combine_before, before)
  values = work_out(before);
#else
  values = work_out(0);
#endif
  if (part == 0 && LID == 0) keep();

#if SUMS
  sum_t sum = neutral();
#define ADD(item) sum = combine(sum, (item).second)
#else
#define ADD(item) (void)0
#endif
  const ulong n = positions();
  ulong first = (ulong)part * TILE;
#if ITEMS > 1
  for (; first + TILE <= n; first += (ulong)parts * TILE) {
    in_t items[ROWS][RUN];
    UNROLL for (uint row = 0; row < ROWS; ++row)
      in_load_run(first + (row * GROUP + LID) * RUN, items[row]);
    UNROLL for (uint row = 0; row < ROWS; ++row) {
      out_t stored[RUN];
      UNROLL for (uint k = 0; k < RUN; ++k) {
        stored[k] = items[row][k].first;
        ADD(items[row][k]);
      }
      out_store_run(first + (row * GROUP + LID) * RUN, stored);
    }
  }
  for (ulong i = first + LID; i < n; i += GROUP) {
#else
  for (ulong i = first + LID; i < n; i += (ulong)parts * GROUP) {
#endif
    const in_t item = in_load(i);
    out_store(i, item.first);
    ADD(item);
  }
#undef ADD
#if SUMS
  FOLD_GROUP(sum_t, combine, sum)
  if (LID == 0) sum_store(2 * part + turn % 2, sum);
#endif
  return proceeds();
}
