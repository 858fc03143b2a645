// One work-item folds a span of `in`.
#include "lib/base.cl"

// Summing in blocks keeps a long floating-point sum from outgrowing its terms.
#define BLOCK 4096
// Independent sums for the compiler to keep in vector registers.
#define SUMS (sizeof(acc_t) <= 16 ? 128 / sizeof(acc_t) : 1)

INLINE acc_t fold_block(ENV, ulong first, ulong end) {
#if COMMUTATIVE
  if (end - first == BLOCK) {
    acc_t sums[SUMS];
    for (uint k = 0; k < SUMS; ++k) sums[k] = in_load(first + k);
    for (ulong i = first + SUMS; i < first + BLOCK; i += SUMS) {
      for (uint k = 0; k < SUMS; ++k) sums[k] = combine(sums[k], in_load(i + k));
    }
    for (uint k = 1; k < SUMS; ++k) sums[0] = combine(sums[0], sums[k]);
    return sums[0];
  }
#endif
  acc_t sum = in_load(first);
  for (ulong i = first + 1; i < end; ++i) sum = combine(sum, in_load(i));
  return sum;
}

// The span is not empty.
INLINE acc_t fold_span(ENV, span_t span) {
  acc_t sum = ZERO(acc_t);
  for (ulong first = span.begin; first < span.end; first += BLOCK) {
    const acc_t block = fold_block(env, first, min(first + BLOCK, span.end));
    sum = first == span.begin ? block : combine(sum, block);
  }
  return sum;
}
