// Each work-item folds a span; a lone one finishes by itself.
#include "lib/fold_serial.cl"

#ifdef row_left
INLINE acc_t fold_row(ENV, span_t row) {
  ENTER_ROWS(row.begin);
  return fold_span(env, row);
}

INLINE acc_t fold_all(ENV, span_t span) {
  acc_t sum = ZERO(acc_t);
  for (span_t row = {span.begin, span.begin}; row.end < span.end; row.begin = row.end) {
    row.end = min(row.begin + row_left(row.begin), span.end);
    const acc_t part = fold_row(env, row);
    sum = row.begin == span.begin ? part : combine(sum, part);
  }
  return sum;
}
#else
#define fold_all fold_span
#endif

KERNEL reduce(PARAMS, global acc_t* partials) {
  BEGIN;
  const span_t span = span_of(GROUP_ID, size(), GROUPS, BLOCK);
  const bool has_work = span.begin < span.end;
  const acc_t sum = has_work ? fold_all(env, span) : init();
  if (GROUPS == 1) {
    result_store(0, has_work ? combine(init(), sum) : sum);
  } else {
    partials[GROUP_ID] = sum;
  }
}

KERNEL finish(PARAMS, const global acc_t* partials, uint spans) {
  BEGIN;
  acc_t sum = init();
  // Intel's CPU runtime can overshoot the last index of a loop whose condition divides.
  const uint filled = filled_spans(size(), spans, BLOCK);
  for (uint i = 0; i < filled; ++i) sum = combine(sum, partials[i]);
  result_store(0, sum);
}
