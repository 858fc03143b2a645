#include "lib/cache.cl"
#include "reduce_indexed/items.cl"

#if IN_TABLE
#define PIECE PIECE_OF(in_t)

// Each work-item folds a span into tables of its own, `pitch` entries apart. Its items take turns among `copies` of
// them, a power of two, so that those of one slot do not wait for one another's stores.
KERNEL fill_tables(PARAMS, global entry_t* tables, ulong pitch, uint copies) {
  BEGIN;
  tables += GROUP_ID * copies * pitch;
  for (ulong i = 0; i < copies * pitch; ++i) tables[i].second = 0;
  const span_t span = span_of(GROUP_ID, size(), GROUPS, 64);
  for (ulong first = span.begin; first < span.end; first += PIECE) {
    in_streams(READ_AHEAD);
    for (ulong i = first; i < min(first + PIECE, span.end); ++i) {
      const in_t item = in_load(i);
      if (item.first == NO_SLOT) continue;
      global entry_t* const entry = tables + (i & (copies - 1)) * pitch + item.first;
      if (entry->second) {
        entry->first = combine(entry->first, item.second);
      } else {
        entry->first = item.second;
        entry->second = 1;
      }
    }
  }
}
#else
// With no scratch: each work-item owns a span of the slots, and looks through all items for those. `out` folds.
KERNEL update_own_slots(PARAMS) {
  BEGIN;
  const span_t own = span_of(GROUP_ID, out_size(), GROUPS, 64);
  if (GROUP_ID > 0 && own.begin == own.end) return;
  for (ulong i = 0; i < size(); ++i) {
    const in_t item = in_load(i);
    if (item.first - own.begin < own.end - own.begin) out_store(item.first, item.second);
  }
}
#endif
