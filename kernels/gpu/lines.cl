// Folds or scans many lines at once. A work-item has one part of one line, and its neighbours read the neighbouring
// elements: those of the next lines, or with `interleaved` the next of the same line.
#include "lib/base.cl"

KERNEL sweep(PARAMS) {
  BEGIN;
  const at_t id = (at_t)get_global_id(0);
  if (id >= lines() * parts()) return;
  const at_t line = interleaved() ? id / parts() : id % lines(), part = interleaved() ? id % parts() : id / lines();
  const at_t first = interleaved() ? part : part * each(), step = interleaved() ? parts() * stride() : stride();
  const at_t count = interleaved() ? (length() - part + parts() - 1) / parts() : min(each(), length() - first);
  const at_t from = (at_t)in_line(line) + first * stride();
#if SCAN
  const at_t to = (at_t)out_line(line);
#define KEEP(k, sum) out_store(to + (k) * out_stride(), sum)
#else
#define KEEP(k, sum)
#endif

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
    if (k + i >= count) break;
    sum = combine(sum, items[i]);
    KEEP(k + i, sum);
  }
#if !SCAN
  out_store(part * lines() + line, sum);
#endif
}
