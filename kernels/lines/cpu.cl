// Folds or scans many lines. `width` lines in a row start `gap` apart, and up to BLOCK of those advance together;
// with `interleaved`, a line's own neighbouring elements do.
#include "lib/base.cl"

#define LANES (BLOCK < 32 ? BLOCK : 32)

INLINE in_t fold_line(ENV, ulong from, ulong count) {
  in_t sums[LANES];
  const ulong lanes = min(count, (ulong)LANES);
  for (ulong i = 0; i < lanes; ++i) sums[i] = in_load(from + i * stride());
  ulong k = lanes;
  for (; k + LANES <= count; k += LANES) {
    for (ulong i = 0; i < LANES; ++i) sums[i] = combine(sums[i], in_load(from + (k + i) * stride()));
  }
  in_t sum = sums[0];
  for (ulong i = 1; i < lanes; ++i) sum = combine(sum, sums[i]);
  for (; k < count; ++k) sum = combine(sum, in_load(from + k * stride()));
  return sum;
}

INLINE void sweep_block(ENV, ulong line, ulong many, ulong from, ulong count, __attribute__((unused)) ulong part) {
  in_t sums[BLOCK];
  for (ulong i = 0; i < many; ++i) sums[i] = in_load(from + i * gap());
  for (ulong k = 0; k < count; ++k) {
    const ulong row = from + k * stride();
    for (ulong i = 0; i < (k ? many : 0); ++i) sums[i] = combine(sums[i], in_load(row + i * gap()));
#if SCAN
    const ulong to = out_line(line) + k * out_stride();
    for (ulong i = 0; i < many; ++i) out_store(to + i * out_gap(), sums[i]);
#endif
  }
#if !SCAN
  for (ulong i = 0; i < many; ++i) out_store(part * lines() + line + i, sums[i]);
#endif
}

KERNEL sweep(PARAMS) {
  BEGIN;
  const span_t span = span_of(GROUP_ID, lines() * parts(), GROUPS, 1);
  for (ulong id = span.begin, many = 1; id < span.end; id += many) {
    const ulong part = id / lines(), line = id % lines(), count = min(each(), length() - part * each());
    const ulong from = in_line(line) + part * each() * stride();
#if !SCAN
    if (interleaved()) {
      out_store(id, fold_line(env, from, count));
      continue;
    }
#endif
    many = min(min(span.end - id, width() - line % width()), (ulong)BLOCK);
    sweep_block(env, line, many, from, count, part);
  }
}
