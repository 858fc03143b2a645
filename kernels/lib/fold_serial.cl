// One work-item folds a span of `in`.
#include "lib/cache.cl"

// Summing in blocks keeps a long floating-point sum from outgrowing its terms.
#define BLOCK 4096
// One core reads four places at once faster than one, and their sums do not wait for one another.
#define WAYS (sizeof(acc_t) <= 32 ? 4 : 1)
// Independent sums for each way, for the compiler to keep in a vector register.
#define LANES (COMMUTATIVE && sizeof(acc_t) <= 16 ? 32 / sizeof(acc_t) : 1)

// Folds `length` elements, a multiple of LANES, at each of WAYS places that lie `apart`.
INLINE void fold_ways(ENV, ulong first, ulong length, ulong apart, acc_t* folds) {
  acc_t sums[WAYS][LANES];
  for (uint way = 0; way < WAYS; ++way) {
    for (uint k = 0; k < LANES; ++k) sums[way][k] = in_load(first + way * apart + k);
  }
  for (ulong i = first + LANES; i < first + length; i += LANES) {
    UNROLL for (uint way = 0; way < WAYS; ++way) {
#ifdef row_left
// A row is too short for the hardware's prefetch to get going. The next most likely follows it.
#define READ_NEXT_ROW(array) read_ahead(array + i + (WAYS + way) * apart, 1)
      in_streams(READ_NEXT_ROW);
#endif
      for (uint k = 0; k < LANES; ++k) sums[way][k] = combine(sums[way][k], in_load(i + way * apart + k));
    }
  }
  for (uint way = 0; way < WAYS; ++way) {
    folds[way] = sums[way][0];
    for (uint k = 1; k < LANES; ++k) folds[way] = combine(folds[way], sums[way][k]);
  }
}

// The span is not empty.
INLINE acc_t fold_span(ENV, span_t span) {
  const ulong apart = (span.end - span.begin) / (WAYS * LANES) * LANES;
  acc_t sums[WAYS];
  for (ulong done = 0; done < apart; done += BLOCK) {
    acc_t blocks[WAYS];
    fold_ways(env, span.begin + done, min(apart - done, (ulong)BLOCK), apart, blocks);
    for (uint way = 0; way < WAYS; ++way) sums[way] = done ? combine(sums[way], blocks[way]) : blocks[way];
  }
  ulong rest = span.begin + WAYS * apart;
  acc_t sum = apart ? sums[0] : in_load(rest++);
  for (uint way = 1; way < WAYS && apart; ++way) sum = combine(sum, sums[way]);
  for (; rest < span.end; ++rest) sum = combine(sum, in_load(rest));
  return sum;
}
