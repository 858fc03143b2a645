// Folds or scans many lines at once. A work-item has one part of one line, and its neighbours read the neighbouring
// elements: those of the next lines, or with `interleaved` the next of the same line.
#include "lib/base.cl"

#if SCAN
#define KEEP(k, sum) out_store((at_t)out_line(line) + (k) * out_stride(), sum)
#else
#define KEEP(k, sum)
#endif

INLINE in_t sweep_part(ENV, at_t line, at_t part) {
  const at_t first = interleaved() ? part : part * each(), step = interleaved() ? parts() * stride() : stride();
  const at_t count = interleaved() ? (length() - part + parts() - 1) / parts() : min(each(), length() - first);
  const at_t from = (at_t)in_line(line) + first * stride();
  in_t sum = in_load(from), items[ITEMS];
  KEEP(0, sum);
  at_t k = 1;
  for (; k + ITEMS <= count; k += ITEMS) {
    UNROLL for (uint i = 0; i < ITEMS; ++i)
      items[i] = in_load(from + (k + i) * step);
    UNROLL for (uint i = 0; i < ITEMS; ++i) {
      sum = combine(sum, items[i]);
      KEEP(k + i, sum);
    }
  }
  UNROLL for (uint i = 0; i + 1 < ITEMS; ++i)
    items[i] = in_load(from + min(k + i, count - 1) * step);
  UNROLL for (uint i = 0; i + 1 < ITEMS; ++i) {
    if (k + i < count) {
      sum = combine(sum, items[i]);
      KEEP(k + i, sum);
    }
  }
  return sum;
}

#if SCAN
KERNEL sweep(PARAMS) {
  BEGIN;
  if (get_global_id(0) < lines()) sweep_part(env, (at_t)get_global_id(0), 0);
}
#else
// A group has `sharers` consecutive parts of each of its lines, and gives one value for those.
KERNEL sweep(PARAMS) {
  BEGIN;
  local in_t sums[GROUP];
  const uint across = GROUP / sharers();
  const uint own = interleaved() ? LID / sharers() : LID % across,
             sharer = interleaved() ? LID % sharers() : LID / across;
  const at_t blocks = (lines() + across - 1) / across, share = GROUP_ID / blocks;
  const at_t line = GROUP_ID % blocks * across + own, part = share * sharers() + sharer;
  if (line < lines() && part < parts()) sums[sharer * across + own] = sweep_part(env, line, part);
  sync_group();
  if (line < lines() && sharer == 0) {
    in_t sum = sums[own];
    for (uint next = 1; next < sharers() && part + next < parts(); ++next)
      sum = combine(sum, sums[next * across + own]);
    out_store(share * lines() + line, sum);
  }
}
#endif
