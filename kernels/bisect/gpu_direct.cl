// Searches with no scratch and no local memory.
#include "bisect/steps.cl"

KERNEL bisect(PARAMS) {
  BEGIN;
  const span_t span = span_of(GROUP_ID, size(), GROUPS, GROUP);
  for (ulong i = span.begin + LID; i < span.end; i += GROUP) out_store(i, bisect_one(env, values_load(i)));
}
