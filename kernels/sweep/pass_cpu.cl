// One work-item's span of a pass. Gives whether the launch is to go on.
#include "lib/base.cl"

#define BLOCK 256
// Independent sums, for the compiler to keep in a vector register.
#define LANES (sizeof(sum_t) <= 8 ? 64 / sizeof(sum_t) : 2)

INLINE bool OWN(pass)(ENV, uint part, uint parts) {
#if FOLDS
  before_t before = neutral_before();
  for (uint i = 0; i < sums_before(); i += 2) before = combine_before(before, before_load(i));
  values = work_out(before);
#else
  values = work_out(0);
#endif
  if (part == 0) keep();

  const span_t span = span_of(part, positions(), parts, BLOCK);
#if SUMS
  // Summing in stretches keeps a long floating-point sum from outgrowing its terms.
  sum_t total = neutral();
  for (ulong start = span.begin; start < span.end; start += 64 * BLOCK) {
    const ulong end = min(start + 64 * BLOCK, span.end);
    sum_t sums[LANES];
    for (uint k = 0; k < LANES; ++k) sums[k] = neutral();
    for (ulong first = start; first < end; first += BLOCK) {
      // Apart from the sum, this loop is vectorised.
      sum_t terms[BLOCK];
      const ulong length = min(end - first, (ulong)BLOCK);
      for (ulong k = 0; k < length; ++k) {
        const in_t item = in_load(first + k);
        out_store(first + k, item.first);
        terms[k] = item.second;
      }
      for (ulong k = length; k < BLOCK; ++k) terms[k] = neutral();
      for (uint row = 0; row < BLOCK; row += LANES) {
        UNROLL for (uint k = 0; k < LANES; ++k)
          sums[k] = combine(sums[k], terms[row + k]);
      }
    }
    for (uint k = 0; k < LANES; ++k) total = combine(total, sums[k]);
  }
  sum_store(2 * part, total);
#else
  for (ulong i = span.begin; i < span.end; ++i) out_store(i, in_load(i).first);
#endif
  return proceeds();
}
