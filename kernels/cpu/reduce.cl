// Each work-item folds a span; a lone one finishes by itself.
#include "lib/fold_serial.cl"

KERNEL reduce(PARAMS, global acc_t* partials) {
  BEGIN;
  const span_t span = span_of(GROUP_ID, size(), GROUPS, BLOCK);
  const bool has_work = span.begin < span.end;
  const acc_t sum = has_work ? fold_span(env, span) : init();
  if (GROUPS == 1) {
    result_store(0, has_work ? combine(init(), sum) : sum);
  } else {
    partials[GROUP_ID] = sum;
  }
}

KERNEL finish(PARAMS, const global acc_t* partials, uint spans) {
  BEGIN;
  acc_t sum = init();
  for (uint i = 0; i < filled_spans(size(), spans, BLOCK); ++i) sum = combine(sum, partials[i]);
  result_store(0, sum);
}
