// Each group folds a span, and one group folds their results. The order depends only on the size and the grid.
#include "lib/fold_group.cl"

INLINE uint groups_with_work(ulong n, uint groups) {
  return COMMUTATIVE ? (uint)min(divide_up(n, TILE), (ulong)groups) : filled_spans(n, groups, TILE);
}

INLINE acc_t fold_own_span(ENV, local acc_t* room) {
#if COMMUTATIVE
  // Taking the tiles in turn keeps all groups equally busy, and their loads close together.
  const span_t span = {min((ulong)GROUP_ID * TILE, size()), size()};
  return fold_span(env, span, (ulong)TILE * GROUPS, room);
#else
  return fold_span(env, span_of(GROUP_ID, size(), GROUPS, TILE), TILE, room);
#endif
}

INLINE void give_result(ENV, acc_t sum) {
  if (LID == 0) result_store(0, size() ? combine(init(), sum) : init());
}

#if ONE_LAUNCH
#include "lib/descriptor.cl"

// The last group to finish folds the results. All have been sent by then, so it waits for no group, and their
// epochs say when they have arrived.
KERNEL reduce(PARAMS, global uint2* state, uint epoch) {
  BEGIN;
  local acc_t room[GROUP_ROOM];
  local uint ticket;
  const uint results = max(groups_with_work(size(), GROUPS), 1U);
  if (GROUP_ID >= results) return;
  acc_t sum = fold_own_span(env, room);
  if (LID == 0) {
    publish(DESCRIPTOR(GROUP_ID), sum, epoch);
    if (!PROGRESS) mem_fence(CLK_GLOBAL_MEM_FENCE);
    ticket = take_ticket_among((global uint*)state, results);
  }
  sync_group();
  if (ticket != results - 1) return;

  const uint each = (results + GROUP - 1) / GROUP, first = LID * each;
  for (uint i = first, polls = 0; i < min(first + each, results); ++i) {
    acc_t result;
    while (!peek(DESCRIPTOR(i), &result, epoch)) keeps_waiting(&polls);
    sum = i == first ? result : combine(sum, result);
  }
  give_result(env, group_scan(env, sum, (results + each - 1) / each, room).total);
}

#else

// A lone group finishes by itself.
KERNEL reduce(PARAMS, global acc_t* partials) {
  BEGIN;
  local acc_t room[GROUP_ROOM];
  const acc_t sum = fold_own_span(env, room);
  if (GROUPS == 1) give_result(env, sum);
  if (GROUPS > 1 && LID == 0) partials[GROUP_ID] = sum;
}

KERNEL finish(PARAMS, const global acc_t* partials, uint spans) {
  BEGIN;
  local acc_t room[GROUP_ROOM];
  give_result(env, fold_partials(env, partials, groups_with_work(size(), spans), room));
}

#endif
