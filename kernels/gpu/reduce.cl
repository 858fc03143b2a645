// Each group folds a span, and one group folds their results. The order depends only on the size and the grid.
#include "lib/fold_group.cl"

INLINE void fold_results(ENV, const global acc_t* partials, uint spans, local acc_t* room) {
  const uint filled =
      COMMUTATIVE ? (uint)min(divide_up(size(), TILE), (ulong)spans) : filled_spans(size(), spans, TILE);
  const acc_t sum = fold_partials(env, partials, filled, room);
  if (LID == 0) result_store(0, filled ? combine(init(), sum) : init());
}

// A lone group finishes by itself, and so does the last to arrive where a fence can make that safe.
KERNEL reduce(PARAMS, global acc_t* partials, __attribute__((unused)) global uint* arrivals) {
  BEGIN;
  local acc_t room[GROUP_ROOM];
#if COMMUTATIVE
  // Taking the tiles in turn keeps all groups equally busy, and their loads close together.
  const span_t span = {min((ulong)GROUP_ID * TILE, size()), size()};
#else
  const span_t span = span_of(GROUP_ID, size(), GROUPS, TILE);
#endif
  const bool has_work = span.begin < span.end;
  const acc_t sum = fold_span(env, span, (ulong)TILE * (COMMUTATIVE ? GROUPS : 1), room);
  if (LID == 0 && GROUPS == 1) result_store(0, has_work ? combine(init(), sum) : init());
  if (LID == 0 && GROUPS > 1) partials[GROUP_ID] = sum;
#if NVIDIA
  local bool is_last;
  if (GROUPS == 1) return;
  if (LID == 0) {
    is_last = arrive(arrivals) == GROUPS - 1;
  }
  sync_group();
  if (is_last) fold_results(env, partials, GROUPS, room);
#endif
}

#if !NVIDIA
KERNEL finish(PARAMS, const global acc_t* partials, uint spans) {
  BEGIN;
  local acc_t room[GROUP_ROOM];
  fold_results(env, partials, spans, room);
}
#endif
