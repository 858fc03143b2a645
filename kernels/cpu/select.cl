// Two passes: count what every span but the last keeps, then compact each. No branch depends on the data.
#include "lib/base.cl"

#define BLOCK (sizeof(kept_t) <= 2048 ? 2048 / sizeof(kept_t) : 1)

KERNEL count_spans(PARAMS, global ulong* counts) {
  BEGIN;
  const span_t span = span_of(GROUP_ID, size(), GROUPS + 1, 64);
  ulong kept = 0;
  // Narrow counters make for wider vectors.
  for (ulong first = span.begin; first < span.end; first += 65536) {
    uint found = 0;
    for (ulong i = first; i < min(first + 65536, span.end); ++i) found += in_load(i).second;
    kept += found;
  }
  counts[GROUP_ID] = kept;
}

KERNEL select_kept(PARAMS, const global ulong* counts) {
  BEGIN;
  const span_t span = span_of(GROUP_ID, size(), GROUPS, 64);
  ulong kept = 0;
  for (uint i = 0; i < GROUP_ID; ++i) kept += counts[i];
  for (ulong first = span.begin; first < span.end; first += BLOCK) {
    // Every element is stored, and the next overwrites those that are not wanted; that needs room of our own.
    const ulong length = min(span.end - first, (ulong)BLOCK);
    kept_t wanted[BLOCK];
#if HAS_REJECTED
    kept_t others[BLOCK];
#endif
    ulong found = 0;
    _Pragma("unroll 4") for (ulong i = 0; i < length; ++i) {
      const in_t item = in_load(first + i);
      wanted[found] = item.first;
#if HAS_REJECTED
      others[i - found] = item.first;
#endif
      found += item.second;
    }
    for (ulong i = 0; i < found; ++i) kept_store(kept + i, wanted[i]);
#if HAS_REJECTED
    for (ulong i = 0; i < length - found; ++i) rejected_store(first - kept + i, others[i]);
#endif
    kept += found;
  }
  if (GROUP_ID == GROUPS - 1) total_store(0, kept);
}
