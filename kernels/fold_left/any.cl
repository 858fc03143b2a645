// For each start, a work-item folds all of `in` onto it, strictly from the left.
#include "lib/base.cl"

KERNEL fold_left(PARAMS) {
  BEGIN;
  const span_t span = span_of(GROUP_ID, start_count(), GROUPS, GROUP);
  for (ulong which = span.begin + LID; which < span.end; which += GROUP) {
    starts_t sum = starts_load(which);
    // Intel's CPU runtime would vectorise a floating-point sum, and so regroup it.
#pragma clang loop vectorize(disable)
    for (ulong i = 0; i < size(); ++i) {
      sum = advance(sum, in_load(i));
      trail_store(i, sum);
    }
    out_store(which, sum);
  }
}
