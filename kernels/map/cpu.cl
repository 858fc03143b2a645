// Plain loops over the pieces of a span, which the compiler vectorises.
#define PIECE PIECE_OF(out_t)
#include "lib/outlet.cl"

INLINE void map_span(ENV, span_t span) {
#ifdef row_left
  ENTER_ROWS(span.begin);
#endif
  ulong first = span.begin;
#if SCATTERED
  // The fewer instructions lie between two accesses at random places, the more of them are in flight.
  for (; first + PIECE <= span.end; first += PIECE) {
    in_streams(READ_AHEAD);
    _Pragma("unroll 8") for (ulong k = 0; k < PIECE; ++k) out_store(first + k, in_load(first + k));
  }
  SCALAR for (; first < span.end; ++first) out_store(first, in_load(first));
#elif defined(out_is_array)
  OPEN(out, first);
  for (; first + PIECE <= span.end; first += PIECE) {
    in_streams(READ_AHEAD);
    for (ulong k = 0; k < PIECE; ++k) PUT(out, k, in_load(first + k));
    FLUSH(out, PIECE);
  }
  const ulong rest = span.end - first;
  SCALAR for (ulong k = 0; k < rest; ++k) PUT(out, k, in_load(first + k));
  FLUSH(out, rest);
  CLOSE(out);
#else
  // What such an output touches cannot be asked for ahead. The hardware's own prefetch does better on two places.
  const ulong apart = (span.end - span.begin) / (2 * PIECE) * PIECE;
  for (; first < span.begin + apart; first += PIECE) {
    for (ulong k = 0; k < PIECE; ++k) {
      out_store(first + k, in_load(first + k));
      out_store(first + apart + k, in_load(first + apart + k));
    }
  }
  SCALAR for (first += apart; first < span.end; ++first) out_store(first, in_load(first));
#endif
}

KERNEL map(PARAMS) {
  BEGIN;
  const span_t span = span_of(GROUP_ID, size(), GROUPS, 128);
#ifdef row_left
  for (span_t row = {span.begin, span.begin}; row.end < span.end; row.begin = row.end) {
    row.end = min(row.begin + row_left(row.begin), span.end);
    map_span(env, row);
  }
#else
  map_span(env, span);
#endif
  end_streaming();
}
