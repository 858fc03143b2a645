// A plain loop over a span, which the compiler vectorises.
#include "lib/base.cl"

KERNEL map(PARAMS) {
  BEGIN;
  const span_t span = span_of(GROUP_ID, size(), GROUPS, 64);
  ulong i = span.begin;
#if RUN > 1
  for (; i + RUN <= span.end; i += RUN) {
    in_t items[RUN];
    in_load_run(i, items);
    out_store_run(i, items);
  }
#endif
  for (; i < span.end; ++i) out_store(i, in_load(i));
}
