// Two passes, for large elements, for little scratch, and in place where groups cannot wait for one another: fold every
// span but the last, then scan each from the fold of those before it.
#include "lib/fold_group.cl"
#include "scan/tile.cl"

KERNEL fold_spans(PARAMS, global acc_t* partials) {
  BEGIN;
  local acc_t room[GROUP_ROOM];
  const span_t span = span_of(GROUP_ID, size(), GROUPS + 1, TILE);
  const acc_t sum = fold_span(env, span, TILE, room);
  if (LID == 0) partials[GROUP_ID] = sum;
}

KERNEL scan(PARAMS, const global acc_t* partials) {
  BEGIN;
  local acc_t tile[TILE] LINE_ALIGNED;
  local acc_t room[GROUP_ROOM];
  const ulong n = size();
  const span_t span = span_of(GROUP_ID, n, GROUPS, TILE);
  const uint earlier = span.begin < span.end ? GROUP_ID : 0;
  acc_t carry = fold_partials(env, partials, earlier, room);
#if HAS_INIT
  carry = earlier ? combine(init(), carry) : init();
#endif
  for (ulong first = span.begin; first < span.end; first += TILE) {
    const uint valid = valid_count(first, span.end, TILE);
    const scanned_t scanned = load_tile(env, first, valid, tile, room);
    store_tile(env, first, valid, tile, scanned.before, carry);
    carry = HAS_INIT || first > 0 ? combine(carry, scanned.total) : scanned.total;
    sync_group();
  }
#if HAS_TOTAL
  if (GROUP_ID + 1 == max(filled_spans(n, GROUPS, TILE), 1U) && LID == 0) total_store(0, carry);
#endif
}
