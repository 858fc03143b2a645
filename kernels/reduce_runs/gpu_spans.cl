// Folds runs of equal keys in two passes, with no waiting between groups: find the state of every span but the last,
// then fold each, tile by tile. A span has fewer than 2^32 elements.
#include "reduce_runs/tile.cl"

// Only the values of a span's last run matter, so it is read from its end, and then only its keys are.
KERNEL fold_spans(PARAMS, global acc_t* partials) {
  BEGIN;
  local in_t keys[TILE] LINE_ALIGNED;
  local values_t values[TILE] LINE_ALIGNED;
  local acc_t room[GROUP_ROOM];
  local uint earlier_starts;
  if (LID == 0) earlier_starts = 0;
  const span_t span = span_of(GROUP_ID, size(), GROUPS + 1, TILE);
  acc_t state = ZERO(acc_t);
  ulong end = span.end;
  while (end > span.begin && state.first == 0) {
    const ulong first = (end - 1) / TILE * TILE;
    const acc_t tile = fold_runs(env, first, (uint)(end - first), keys, values, room).state;
    state = end == span.end ? tile : combine(tile, state);
    end = first;
    sync_group();
  }
  uint starts = 0;
  for (ulong first = span.begin + LID; first < end; first += TILE) {
    starts += first == 0 || !same(in_load(first - (first > 0)), in_load(first));
    UNROLL for (uint k = 1; k < ITEMS; ++k)
      starts += !same(in_load(first + k * GROUP - 1), in_load(first + k * GROUP));
  }
  if (starts > 0) atomic_add(&earlier_starts, starts);
  sync_group();
  if (LID > 0) return;
  state.first += earlier_starts;
  partials[GROUP_ID] = state;
}

KERNEL reduce_runs(PARAMS, const global acc_t* partials) {
  BEGIN;
  local in_t keys[TILE] LINE_ALIGNED;
  local values_t values[TILE] LINE_ALIGNED;
  local acc_t room[GROUP_ROOM];
  if (size() == 0 && get_global_id(0) == 0) total_store(0, 0);
  const span_t span = span_of(GROUP_ID, size(), GROUPS, TILE);
  acc_t carry = fold_partials(env, partials, span.begin < span.end ? GROUP_ID : 0, room);
  for (ulong first = span.begin; first < span.end; first += TILE) {
    const runs_t runs = fold_runs(env, first, valid_count(first, span.end, TILE), keys, values, room);
    sync_group();
    store_runs(env, first, runs, carry, keys, values);
    carry = first > 0 ? combine(carry, runs.state) : runs.state;
    sync_group();
  }
}
