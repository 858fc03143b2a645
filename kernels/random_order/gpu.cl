// The last step of a sort by random keys. The `items` are in the order of their keys' upper halves, and each has its
// key's lower half beside its element. The few that tie are put in order on their way to `out`.
#include "lib/base.cl"

#define TILE (GROUP * ITEMS)

INLINE ulong place_among_ties(ENV, ulong i, uint upper, uint lower) {
  ulong place = i;
  for (ulong k = i; k > 0 && uppers_load(k - 1) == upper; --k) place -= items_load(k - 1).first > lower;
  for (ulong k = i + 1; k < size() && uppers_load(k) == upper; ++k) place += items_load(k).first < lower;
  return place;
}

KERNEL part_ties(PARAMS) {
  BEGIN;
  const span_t span = span_of(GROUP_ID, size(), GROUPS, TILE);
  for (ulong first = span.begin + LID; first < span.end; first += TILE) {
    items_t items[ITEMS];
    uint uppers[ITEMS];
    bool ties[ITEMS];
    UNROLL for (uint k = 0; k < ITEMS; ++k) {
      const ulong i = min(first + k * GROUP, size() - 1);
      items[k] = items_load(i);
      uppers[k] = uppers_load(i);
      const uint before = uppers_load(i - (i > 0)), after = uppers_load(min(i + 1, size() - 1));
      ties[k] = before == uppers[k] || after == uppers[k];
    }
    UNROLL for (uint k = 0; k < ITEMS; ++k) {
      const ulong i = first + k * GROUP;
      if (i < span.end) out_store(ties[k] ? place_among_ties(env, i, uppers[k], items[k].first) : i, items[k].second);
    }
  }
}
