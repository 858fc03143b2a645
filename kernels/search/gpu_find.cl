// The first true flag. Only a work-item that has one in its share of a tile looks for its position.
#include "lib/base.cl"

#define TILE (GROUP * ITEMS)
#define ROWS (ITEMS / RUN)

INLINE ulong unit_length(ENV) { return TILE; }

INLINE ulong hit_in_unit(ENV, ulong first, ulong end) {
  if (end - first == TILE) {
    in_t flags[ROWS][RUN];
    UNROLL for (uint row = 0; row < ROWS; ++row)
      in_load_run(first + (row * GROUP + LID) * RUN, flags[row]);
    uint found = 0;
    UNROLL for (uint k = 0; k < ITEMS; ++k)
      found |= flags[k / RUN][k % RUN];
    if (!found) return ULONG_MAX;
  }
  ulong hit = ULONG_MAX;
  // The tail repeats the last element, so that no load waits behind a branch.
  for (uint k = 0; k < ITEMS; ++k) {
    const ulong i = min(first + (k / RUN * GROUP + LID) * RUN + k % RUN, end - 1);
    hit = min(hit, in_load(i) ? i : ULONG_MAX);
  }
  return hit;
}

#include "search/first_hit.cl"
