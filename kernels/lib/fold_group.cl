// A group folds a span of `in`.
#include "lib/group.cl"

#define TILE (GROUP * ITEMS)
#define ROWS (ITEMS / RUN)

// A work-item's share of a whole tile: runs that start `step` elements apart.
INLINE acc_t fold_runs(ENV, ulong first, const uint step) {
  acc_t items[ROWS][RUN];
  UNROLL for (uint row = 0; row < ROWS; ++row)
    in_load_run(first + row * step, items[row]);
  acc_t sum = items[0][0];
  UNROLL for (uint k = 1; k < ITEMS; ++k)
    sum = combine(sum, items[k / RUN][k % RUN]);
  return sum;
}

// Folds the tiles of the span that start `step` elements apart, which is TILE unless the operator is commutative.
// Meaningless if the span is empty.
INLINE acc_t fold_span(ENV, span_t span, ulong step, local acc_t* room) {
  acc_t sum = ZERO(acc_t);
#if COMMUTATIVE
  // Each work-item keeps a sum of its own, and neighbours read neighbouring runs.
  ulong first = span.begin;
  for (; first + TILE <= span.end; first += step) {
    const acc_t tile = fold_runs(env, first + LID * RUN, GROUP * RUN);
    sum = first == span.begin ? tile : combine(sum, tile);
  }
  for (ulong i = first + LID; i < span.end; i += GROUP)
    sum = i == span.begin + LID ? in_load(i) : combine(sum, in_load(i));
  sum = group_scan(env, sum, max(valid_count(span.begin, span.end, GROUP), 1U), room).total;
  sync_group();
#else
  for (ulong first = span.begin; first < span.end; first += step) {
    const ulong mine = first + LID * ITEMS;
    acc_t own = sum;
    if (mine + ITEMS <= span.end) {
      own = fold_runs(env, mine, RUN);
    } else {
      for (ulong i = mine; i < span.end; ++i) own = i == mine ? in_load(i) : combine(own, in_load(i));
    }
    const acc_t tile = group_scan(env, own, (valid_count(first, span.end, TILE) + ITEMS - 1) / ITEMS, room).total;
    sum = first == span.begin ? tile : combine(sum, tile);
    sync_group();
  }
#endif
  return sum;
}
