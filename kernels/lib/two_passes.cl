// The spans of a CPU's two passes. The first sums up every span but the last, in halves: with as many spans as cores,
// it would otherwise leave one core idle.
#include "lib/cache.cl"

#define SPAN_UNIT 256

// In the first pass, which has 2 * (spans - 1) groups.
INLINE span_t own_half(ulong n) { return span_of(GROUP_ID, n, GROUPS + 2, SPAN_UNIT); }

// In the second. The halves before it are those below 2 * GROUP_ID.
INLINE span_t own_span(ulong n) {
  const span_t span = {span_of(2 * GROUP_ID, n, 2 * GROUPS, SPAN_UNIT).begin,
                       span_of(2 * GROUP_ID + 1, n, 2 * GROUPS, SPAN_UNIT).end};
  return span;
}

#ifdef IS_COUNTED
// A bit for each of up to 64 positions, which is set if `IS_COUNTED`.
INLINE ulong flags_of(ENV, ulong first, ulong length) {
  if (length == 64) {
    // Narrow words make for wider vectors.
    uint low = 0, high = 0;
    for (uint k = 0; k < 32; ++k) {
      low |= (uint)IS_COUNTED(first + k) << k;
      high |= (uint)IS_COUNTED(first + 32 + k) << k;
    }
    return (ulong)high << 32 | low;
  }
  ulong flags = 0;
  SCALAR for (ulong k = 0; k < length; ++k) flags |= (ulong)IS_COUNTED(first + k) << k;
  return flags;
}

// Removes the lowest bit that is set, and gives its number.
INLINE ulong take_lowest(ulong* bits) {
  const ulong number = popcount(~*bits & (*bits - 1));
  *bits &= *bits - 1;
  return number;
}

// The positions `i` with `IS_COUNTED(i)`. One core reads four places at once faster than one.
INLINE ulong count_in(ENV, span_t span) {
  const ulong quarter = (span.end - span.begin) / 4, stop = span.begin + quarter;
  ulong count = 0;
  // The counters are narrow for the same reason as the words above.
  for (ulong first = span.begin; first < stop; first += 65536) {
    uint found = 0;
    for (ulong i = first; i < min(first + 65536, stop); ++i) {
      UNROLL for (uint way = 0; way < 4; ++way)
        found += IS_COUNTED(i + way * quarter);
    }
    count += found;
  }
  SCALAR for (ulong i = span.begin + 4 * quarter; i < span.end; ++i) count += IS_COUNTED(i);
  return count;
}
#endif
