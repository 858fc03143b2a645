// Two passes: count what every span but the last keeps, then compact each. A piece's flags gather in a
// word, so that only one branch for each piece depends on the data.
#define PIECE PIECE_OF(kept_t)
#define IS_COUNTED(i) (in_load(i).second != 0)
#include "lib/outlet.cl"
#include "lib/two_passes.cl"

KERNEL count_spans(PARAMS, global ulong* counts) {
  BEGIN;
  counts[GROUP_ID] = count_in(env, own_half(size()));
}

KERNEL select_kept(PARAMS, const global ulong* counts) {
  BEGIN;
  const span_t span = own_span(size());
  ulong total = 0;
  for (uint i = 0; i < 2 * GROUP_ID; ++i) total += counts[i];
  OPEN(kept, total);
#if HAS_REJECTED
  OPEN(rejected, span.begin - total);
#endif
  for (ulong first = span.begin; first < span.end; first += PIECE) {
    const ulong length = min(span.end - first, (ulong)PIECE);
    in_streams(READ_AHEAD);
    const ulong flags = flags_of(env, first, length), found = popcount(flags);
    for (ulong left = flags, k = 0; left; ++k) PUT(kept, k, in_load(first + take_lowest(&left)).first);
#if HAS_REJECTED
    const ulong others = ~flags & ULONG_MAX >> (64 - length);
    for (ulong left = others, k = 0; left; ++k) PUT(rejected, k, in_load(first + take_lowest(&left)).first);
#endif
    FLUSH(kept, found);
#if HAS_REJECTED
    FLUSH(rejected, length - found);
#endif
    total += found;
  }
  CLOSE(kept);
#if HAS_REJECTED
  CLOSE(rejected);
#endif
  end_streaming();
  if (GROUP_ID == GROUPS - 1) total_store(0, total);
}
