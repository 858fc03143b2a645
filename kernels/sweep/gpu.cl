// One pass, of which each group does a part; or, where groups may wait for one another, many, over and over.
#include "lib/signals.cl"
#include "sweep/fold.cl"

#define ROOM_WORDS ((ROOM_SLOTS * WIDEST + 3) / 4)

#if WAITS

// `state[0]` counts the tickets that have been taken, and in its upper half the parts that are finished.
#define FINISHED (1UL << 32)

// Parts are dealt by ticket, so a group only waits for parts that running groups hold. Those may hold a user's loop.
INLINE uint next_part(global ulong* state, ulong added, uint all) {
  ulong seen = add_between_fences(state, added) + added;
  const uint ticket = (uint)seen - 1, needed = ticket - ticket % GROUPS;
  for (uint polls = 0; ticket < all && (uint)(seen >> 32) < needed; keeps_waiting(&polls)) {
    if (polls >> 16) doze();
    seen = load_acquiring(state);
  }
  return ticket;
}

// Each pass reads its pending values anew.
#define RUN_PASS(number)                                                        \
  case number: {                                                                \
    BEGIN;                                                                      \
    goes_on = pass_##number(env, ticket % GROUPS, GROUPS, step / PASSES, room); \
    break;                                                                      \
  }

KERNEL sweep(PARAMS, global ulong* state, ulong further_turns) {
  LINE_ALIGNED local uint room[ROOM_WORDS];
  local uint dealt;
  // With RUNS_ON, the ticket for a turn's last pass is also that for the first of the next turn.
  const uint turns = (uint)further_turns + 1, all = (turns * (PASSES - RUNS_ON) + RUNS_ON) * GROUPS;
  ulong added = 1;
  for (bool goes_on = true; goes_on; added = FINISHED + 1) {
    if (LID == 0) dealt = next_part(state, added, all);
    sync_group_globally();
    const uint ticket = dealt;
    if (ticket >= all) break;
    uint step = ticket / GROUPS;
    if (RUNS_ON && step) step += (step - 1) / (PASSES - RUNS_ON);
    do {
      switch (step % PASSES + 1) { SECTIONS(RUN_PASS) }
      sync_group_globally();
    } while (RUNS_ON && goes_on && ++step % PASSES == 0 && step < turns * PASSES);
    if (!goes_on && LID == 0) add_between_fences(state, FINISHED);
  }
  if (LID == 0 && take_ticket_among((global uint*)state + 32, GROUPS) == GROUPS - 1) store_relaxed_long(state, 0);
}

#else

KERNEL sweep(PARAMS, VL_UNUSED global ulong* state, VL_UNUSED ulong further_turns) {
  BEGIN;
  LINE_ALIGNED local uint room[ROOM_WORDS];
  pass_1(env, GROUP_ID, GROUPS, 0, room);
}

#endif
