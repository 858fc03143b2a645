// Merges `first` and `second` into `out`, one work-item for each span of the output.
#define FIRST(i) first_load(i)
#define SECOND(j) second_load(j)
#define BLOCK TILE
#include "lib/merge_serial.cl"

KERNEL merge_spans(PARAMS) {
  BEGIN;
  const span_t span = span_of(GROUP_ID, first_size() + second_size(), GROUPS, TILE);
  const runs_t runs = {0, 0, first_size(), 0, second_size(), 0};
  merge_serially(env, runs, span.begin, span.end);
}
