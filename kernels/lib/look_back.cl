// Decoupled look-back over `acc_t` and `combine`, for NVIDIA; the kernels that work on spans are its portable twin.
// There is a descriptor for each tile, and for each run of 32 tiles.
#include "lib/descriptor.cl"

// Some group is about to draw this group's number, so that tile starts towards L2 while the ticket travels.
#define PREFETCH_TILE(array)                                                        \
  for (uint byte = LID * 128; byte < TILE * sizeof *(array); byte += GROUP * 128) { \
    prefetch_line((const global uchar*)((array) + (ulong)GROUP_ID * TILE) + byte);  \
  }

// Tiles are dealt in the order in which groups start, so a group only ever waits for groups that are running. Groups
// beyond the last tile must have left.
INLINE uint next_tile(ENV, global ulong* state, local uint* shared) {
  if ((GROUP_ID + 1UL) * TILE <= size()) {
    in_streams(PREFETCH_TILE)
  }
  if (LID == 0) *shared = take_ticket_among((global uint*)state, (uint)divide_up(size(), TILE));
  sync_group();
  return *shared;
}

// One warp publishes its tile's total, and gets the fold of all earlier tiles (meaningless for tile 0). Inside a run,
// totals go through a fixed tree. Runs are folded strictly left to right, which gives the same bits whichever finished
// run the fold starts from.
INLINE acc_t look_back(ENV, global ulong* state, uint epoch, uint tile, acc_t total) {
  const uint run = tile / 32, place = tile % 32, own_run = (GROUPS + 31) / 32 * 32 + run;
  const bool closes_run = place == 31 && LANE == 31, watches_run = run + LANE >= 32;
  if (LANE == 0 && place != 31) publish(DESCRIPTOR(tile), total, epoch, PARTIAL);

  acc_t tiles = total, runs = total;
  uint tile_kind = LANE < place ? EMPTY : PARTIAL, run_kind = PARTIAL, polls = 0;
  if (watches_run) run_kind = peek(DESCRIPTOR(own_run + LANE - 32), &runs, epoch);
  while (true) {
    if (tile_kind == EMPTY) tile_kind = peek(DESCRIPTOR(run * 32 + LANE), &tiles, epoch);
    if (!ballot(tile_kind == EMPTY)) break;
    count_poll(&polls);
  }
  tiles = warp_scan(env, tiles, place + 1, 32);
  if (closes_run) publish(DESCRIPTOR(own_run), tiles, epoch, run ? PARTIAL : INCLUSIVE);
  const acc_t inner = from_lane(tiles, place - 1);
  if (run == 0) return inner;

  uint nearest;
  while (true) {
    const uint finished = ballot(run_kind == INCLUSIVE), missing = ballot(run_kind == EMPTY);
    nearest = 31 - clz(finished);
    if (finished && !(missing >> nearest)) break;
    count_poll(&polls);
    if (watches_run && (!finished || LANE > nearest)) run_kind = peek(DESCRIPTOR(own_run + LANE - 32), &runs, epoch);
  }
  acc_t outer = from_lane(runs, nearest);
  while (++nearest < 32) outer = combine(outer, from_lane(runs, nearest));
  if (closes_run) publish(DESCRIPTOR(own_run), combine(outer, tiles), epoch, INCLUSIVE);
  return place ? combine(outer, inner) : outer;
}
