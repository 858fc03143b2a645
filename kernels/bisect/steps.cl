// For each value, how many of the `sorted` elements go before it. No branch depends on the data, and a work-item keeps
// ITEMS searches in step so that their loads overlap.
#include "lib/base.cl"

// Moves each of `low` on to the answer for its value, which is one of the `choices` positions from there on. `element`
// is an expression in the position `at`, and `exists` says whether there is one.
#define NARROW(index_t, low, values, choices, exists, element)                 \
  for (index_t left = (choices); left > 1; left -= left / 2) {                 \
    UNROLL for (uint k = 0; k < ITEMS; ++k) {                                  \
      const index_t at = low[k] + left / 2 - 1;                                \
      low[k] += left / 2 & -(index_t)((exists) && before(element, values[k])); \
    }                                                                          \
  }

INLINE ulong bisect_one(ENV, values_t value) {
  ulong low = 0;
  for (ulong left = sorted_size() + 1; left > 1; left -= left / 2)
    low += left / 2 & -(ulong)before(sorted_load(low + left / 2 - 1), value);
  return low;
}
