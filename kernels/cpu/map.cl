// Plain loops over the pieces of a span, which the compiler vectorises.
#define PIECE PIECE_OF(out_t)
#include "lib/outlet.cl"

// Gives where the leftovers start.
INLINE ulong map_pieces(ENV, span_t span) {
#ifdef out_is_array
  ulong first = span.begin;
  OPEN(out, first);
  for (; first + PIECE <= span.end; first += PIECE) {
    in_streams(READ_AHEAD);
    for (ulong k = 0; k < PIECE; ++k) PUT(out, k, in_load(first + k));
    FLUSH(out, PIECE);
  }
  CLOSE(out);
  return first;
#else
  // What such an output touches cannot be asked for ahead. The hardware's own prefetch does better on two places.
  const ulong apart = (span.end - span.begin) / (2 * PIECE) * PIECE;
  for (ulong first = span.begin; first < span.begin + apart; first += PIECE) {
    for (ulong k = 0; k < PIECE; ++k) {
      out_store(first + k, in_load(first + k));
      out_store(first + apart + k, in_load(first + apart + k));
    }
  }
  return span.begin + 2 * apart;
#endif
}

KERNEL map(PARAMS) {
  BEGIN;
  const span_t span = span_of(GROUP_ID, size(), GROUPS, 128);
  SCALAR for (ulong i = map_pieces(env, span); i < span.end; ++i) out_store(i, in_load(i));
}
