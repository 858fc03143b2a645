// Two passes: fold every span but the last, then scan each from the fold of those before it.
#include "lib/fold_serial.cl"

KERNEL fold_spans(PARAMS, global acc_t* partials) {
  BEGIN;
  const span_t span = span_of(GROUP_ID, size(), GROUPS + 1, BLOCK);
  if (span.begin < span.end) partials[GROUP_ID] = fold_span(env, span);
}

// Gives the fold up to `end`.
INLINE acc_t scan_block(ENV, ulong first, ulong end, const acc_t carry) {
  acc_t sum = carry;
#if ROUNDS
  // Added one at a time to a large carry, small terms would be rounded away.
  acc_t own = carry;
#endif
  for (ulong i = first; i < end; ++i) {
    const acc_t item = in_load(i), before = sum;
#if ROUNDS
    own = i == first ? item : combine(own, item);
    sum = combine(carry, own);
#else
    sum = combine(sum, item);
#endif
    out_store(i, EXCLUSIVE ? before : sum);
  }
  return sum;
}

KERNEL scan(PARAMS, const global acc_t* partials) {
  BEGIN;
  const ulong n = size();
  span_t span = span_of(GROUP_ID, n, GROUPS, BLOCK);
#if HAS_TOTAL
  if (n == 0 && GROUP_ID == 0) total_store(0, init());
#endif
  if (span.begin == span.end) return;
#if HAS_INIT
  acc_t carry = init();
#else
  acc_t carry = GROUP_ID ? partials[0] : in_load(0);
  if (GROUP_ID == 0) out_store(span.begin++, carry);
#endif
  for (uint i = !HAS_INIT; i < GROUP_ID; ++i) carry = combine(carry, partials[i]);
  for (ulong first = span.begin; first < span.end; first += BLOCK)
    carry = scan_block(env, first, min(first + BLOCK, span.end), carry);
#if HAS_TOTAL
  if (span.end == n) total_store(0, carry);
#endif
}
