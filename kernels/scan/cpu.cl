// Two passes: fold every span but the last, then scan each from the fold of those before it.
#define PIECE PIECE_OF(acc_t)
#include "lib/fold_serial.cl"
#include "lib/outlet.cl"
#include "lib/two_passes.cl"

KERNEL fold_spans(PARAMS, global acc_t* partials) {
  BEGIN;
  const span_t span = own_half(size());
  if (span.begin < span.end) partials[GROUP_ID] = fold_span(env, span);
}

KERNEL scan(PARAMS, const global acc_t* partials) {
  BEGIN;
  const ulong n = size();
  span_t span = own_span(n);
#if HAS_TOTAL
  if (n == 0 && GROUP_ID == 0) total_store(0, init());
#endif
  if (span.begin == span.end) return;
#if HAS_INIT
  acc_t sum = init();
#else
  acc_t sum = GROUP_ID ? partials[0] : in_load(0);
  if (GROUP_ID == 0) out_store(span.begin++, sum);
#endif
  for (uint i = !HAS_INIT; i < 2 * GROUP_ID; ++i) sum = combine(sum, partials[i]);
#if ROUNDS
  // Added one at a time to a large carry, small terms would be rounded away. So each block has a sum of its own.
  acc_t carry = sum, own = sum;
#endif
  OPEN(out, span.begin);
  for (ulong first = span.begin; first < span.end; first += PIECE) {
    const ulong length = min(span.end - first, (ulong)PIECE);
    in_streams(READ_AHEAD);
#if ROUNDS
    const bool opens_block = (first - span.begin) % BLOCK == 0;
    if (opens_block) carry = sum;
#endif
    _Pragma("unroll 4") for (ulong k = 0; k < length; ++k) {
      const acc_t item = in_load(first + k), before = sum;
#if ROUNDS
      own = opens_block && k == 0 ? item : combine(own, item);
      sum = combine(carry, own);
#else
      sum = combine(sum, item);
#endif
      PUT(out, k, EXCLUSIVE ? before : sum);
    }
    FLUSH(out, length);
  }
  CLOSE(out);
  end_streaming();
#if HAS_TOTAL
  if (span.end == n) total_store(0, sum);
#endif
}
