// The first true flag. Whole pieces are tested with no branch, so that the compiler vectorises them.
#include "lib/cache.cl"

#define PIECE 256

INLINE ulong unit_length(ENV) { return ITEMS; }

INLINE ulong hit_in_unit(ENV, ulong first, ulong end) {
  for (; first + PIECE <= end; first += PIECE) {
    in_streams(READ_AHEAD);
    uint found = 0;
    for (ulong i = 0; i < PIECE; ++i) found += in_load(first + i);
    if (found) break;
  }
  for (; first < end; ++first) {
    if (in_load(first)) return first;
  }
  return ULONG_MAX;
}

#include "search/first_hit.cl"
