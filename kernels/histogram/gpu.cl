// Each group counts a span in ROOM words of local memory, and adds its counts to the totals.
#include "histogram/bins.cl"

#define TILE (GROUP * ITEMS)
#define ROWS (ITEMS / RUN)

// Each slot has 2^`spread` copies side by side, so that neighbouring work-items meet neither in a word nor in a bank.
KERNEL count_privately(PARAMS, uint spread) {
  BEGIN;
  local uint counts[ROOM];
  local scale_t shared_scale;
  const uint copies = 1U << spread;
  if (LID == 0) shared_scale = make_scale(env);
  for (uint i = LID; i < SLOTS << spread; i += GROUP) counts[i] = 0;
  sync_group();

  const scale_t scale = shared_scale;
  local uint* const own = counts + (LID & (copies - 1));
  const span_t span = span_of(GROUP_ID, size(), GROUPS, TILE);
  ulong first = span.begin;
  for (; first + TILE <= span.end; first += TILE) {
    in_t items[ITEMS];
    UNROLL for (uint row = 0; row < ROWS; ++row)
      in_load_run(first + (row * GROUP + LID) * RUN, items + row * RUN);
    UNROLL for (uint k = 0; k < ITEMS; ++k)
      atomic_inc(own + (slot_of(scale, items[k]) << spread));
  }
  for (ulong i = first + LID; i < span.end; i += GROUP) atomic_inc(own + (slot_of(scale, in_load(i)) << spread));
  sync_group();

  for (uint slot = LID; slot < SLOTS; slot += GROUP) {
    uint sum = 0;
    for (uint copy = 0; copy < copies; ++copy) sum += counts[(slot << spread) + ((copy + LID) & (copies - 1))];
    add_to_bin(env, bin_of_slot(scale, slot), sum);
  }
}
