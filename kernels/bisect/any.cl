// For each value, how many of the `sorted` elements go before it. No branch depends on the data, and a work-item
// keeps ITEMS searches in step so that their loads overlap.
#include "lib/base.cl"

#define TILE (GROUP * ITEMS)

KERNEL bisect(PARAMS) {
  BEGIN;
  const span_t span = span_of(GROUP_ID, size(), GROUPS, TILE);
  for (ulong first = span.begin + LID; first < span.end; first += TILE) {
    values_t values[ITEMS];
    ulong low[ITEMS];
    UNROLL for (uint k = 0; k < ITEMS; ++k) {
      values[k] = values_load(first + k * GROUP < span.end ? first + k * GROUP : first);
      low[k] = 0;
    }
    // The answer is one of `choices` positions from `low` on.
    for (ulong choices = sorted_size() + 1; choices > 1; choices -= choices / 2) {
      UNROLL for (uint k = 0; k < ITEMS; ++k)
        low[k] += choices / 2 & -(ulong)before(sorted_load(low[k] + choices / 2 - 1), values[k]);
    }
    UNROLL for (uint k = 0; k < ITEMS; ++k) {
      if (first + k * GROUP < span.end) out_store(first + k * GROUP, low[k]);
    }
  }
}
