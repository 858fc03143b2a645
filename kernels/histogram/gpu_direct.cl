// Adds each sample straight to the totals. It needs no memory of its own, and runs in groups of any size.
#include "histogram/bins.cl"

KERNEL count_directly(PARAMS) {
  BEGIN;
  const scale_t scale = make_scale(env);
  const span_t span = span_of(GROUP_ID, size(), GROUPS, GROUP);
  for (ulong i = span.begin + LID; i < span.end; i += GROUP) add_to_bin(env, bin_of_item(env, scale, in_load(i)), 1);
}
