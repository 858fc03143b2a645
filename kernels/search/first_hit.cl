// The earliest hit among `size()` positions. Groups take chunks by ticket, in order, and a hit stops the tickets. By
// then every earlier chunk has been taken, so neither the result nor the work depends on the order of the groups.
//
// The including file defines `unit_length(env)` and `hit_in_unit(env, first, end)`: the earliest hit in a work-item's
// share of a unit that is not empty, or ULONG_MAX.
#include "lib/base.cl"

#define STOPPED 0x80000000U

// One unit, unless the tickets would run out.
INLINE ulong chunk_length(ENV) { return unit_length(env) * (1 + (size() / unit_length(env) >> 30)); }

INLINE bool is_chunk(ENV, uint ticket, ulong chunk) { return ticket < STOPPED && ticket * chunk < size(); }

// A lone group has no counter, and counts for itself.
INLINE uint next_ticket(global uint* tickets, uint previous, bool has_hit) {
  if (!has_hit) return GROUPS > 1 ? atomic_inc(tickets) : previous + 1;
  if (GROUPS > 1) atomic_or(tickets, STOPPED);
  return STOPPED;
}

INLINE ulong hit_in_chunk(ENV, uint ticket, ulong chunk) {
  const ulong end = min((ticket + 1) * chunk, size()), unit = unit_length(env);
  ulong hit = ULONG_MAX;
  for (ulong first = ticket * chunk; first < end && hit == ULONG_MAX; first += unit)
    hit = hit_in_unit(env, first, min(first + unit, end));
  return hit;
}

#if GROUP == 1

KERNEL find_hit(PARAMS, global ulong* hits, global uint* tickets) {
  BEGIN;
  const ulong chunk = chunk_length(env);
  ulong hit = ULONG_MAX;
  for (uint ticket = next_ticket(tickets, UINT_MAX, false); is_chunk(env, ticket, chunk);
       ticket = next_ticket(tickets, ticket, hit != ULONG_MAX)) {
    hit = hit_in_chunk(env, ticket, chunk);
  }
  if (GROUPS == 1) {
    result_store(0, min(hit, size()));
  } else {
    hits[GROUP_ID] = hit;
  }
}

KERNEL finish(PARAMS, const global ulong* hits, global uint* tickets, uint groups) {
  BEGIN;
  ulong hit = size();
  for (uint i = 0; i < groups; ++i) hit = min(hit, hits[i]);
  result_store(0, hit);
  *tickets = 0;
}

#else

#define combine(a, b) min(a, b)
typedef ulong acc_t;
#include "lib/group.cl"
#include "lib/signals.cl"

INLINE void store_earliest(ENV, const global ulong* hits, global uint* tickets, uint groups, local ulong* room) {
  const ulong hit = fold_partials(env, hits, groups, room);
  if (LID == 0) {
    result_store(0, min(hit, size()));
    *tickets = 0;
  }
}

KERNEL find_hit(PARAMS, global ulong* hits, global uint* tickets) {
  BEGIN;
  local ulong room[GROUP_ROOM];
  local uint ticket, has_hit;
  const ulong chunk = chunk_length(env);
  ulong hit = ULONG_MAX;
  if (LID == 0) {
    has_hit = 0;
    ticket = next_ticket(tickets, UINT_MAX, false);
  }
  sync_group();
  while (is_chunk(env, ticket, chunk)) {
    hit = hit_in_chunk(env, ticket, chunk);
    if (hit != ULONG_MAX) atomic_or(&has_hit, 1U);
    sync_group();
    if (LID == 0) ticket = next_ticket(tickets, ticket, has_hit != 0);
    sync_group();
  }
  hit = group_scan(env, hit, GROUP, room).total;
  if (LID == 0 && GROUPS == 1) result_store(0, min(hit, size()));
  if (LID == 0 && GROUPS > 1) hits[GROUP_ID] = hit;
#if PROGRESS
  if (GROUPS > 1 && arrives_last(tickets + 1, &ticket)) store_earliest(env, hits, tickets, GROUPS, room);
#endif
}

#if !PROGRESS
KERNEL finish(PARAMS, const global ulong* hits, global uint* tickets, uint groups) {
  BEGIN;
  local ulong room[GROUP_ROOM];
  store_earliest(env, hits, tickets, groups, room);
}
#endif

#endif
