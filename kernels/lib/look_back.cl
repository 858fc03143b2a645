// Decoupled look-back over `acc_t` and `combine`: in one pass, each tile gets the fold of all before it.
//
// FAN tiles make a block, and FAN blocks a run. The last tile of a run publishes the fold of all tiles so far, the last
// of another block that block's total, and every other tile its own. So a group reads few descriptors, and always the
// same ones, which makes the bits of the result independent of timing.
//
// Without PROGRESS, a group that waits too long for a tile does that tile's part itself, and then starts its own
// again. That reads the input anew, which therefore must not be overwritten. A kernel goes:
//
//   looked_t looked = take_tile(...);
//   do { load tile `looked.next`; looked = look_back(..., looked, its total, ...); } while (looked.next != NO_TILE);
//   store tile `looked.own`;
#include "lib/async_copy.cl"
#include "lib/descriptor.cl"

typedef struct {
  uint own, next;
  acc_t earlier;  // Meaningless for tile 0.
} looked_t;

#define FAN (SHUFFLES ? WARP_SIZE : GROUP < 32 ? GROUP / 2 : 16)

// The two levels of what a tile waits for: the earlier tiles of its block, and all before the block.
enum { INNER, OUTER };

typedef struct {
  acc_t values[2][SHUFFLES ? 1 : FAN];  // A level's fold ends up in its first.
  uint missing[2];
  uint ticket;
} lookout_t;

#if ASYNC_COPIES
// Some group is about to draw this group's number, so that tile starts towards L2 while the ticket travels.
#define PREFETCH_TILE(array)                                                                                           \
  for (uint byte = LID * 128; byte < TILE * sizeof *(array) && (GROUP_ID + 1UL) * TILE <= size(); byte += GROUP * 128) \
  prefetch_line((const global uchar*)((array) + (ulong)GROUP_ID * TILE) + byte)
#else
#define PREFETCH_TILE(array)
#endif

// Tiles are dealt in the order in which groups start, so a group only ever waits for groups that have started. Groups
// beyond the last tile must have left.
INLINE looked_t take_tile_among(uint tiles, global uint2* state, local lookout_t* lookout) {
  if (LID == 0) {
    lookout->ticket = take_ticket_among((global uint*)state, tiles);
    lookout->missing[INNER] = lookout->missing[OUTER] = NO_TILE;
  }
  sync_group();
  const looked_t looked = {lookout->ticket, lookout->ticket, ZERO(acc_t)};
  return looked;
}

#ifdef in_streams
// The same, for tiles of `in`.
INLINE looked_t take_tile(ENV, global uint2* state, local lookout_t* lookout) {
  in_streams(PREFETCH_TILE);
  return take_tile_among((uint)divide_up(size(), TILE), state, lookout);
}
#endif

INLINE bool closes_block(uint tile) { return tile % FAN == FAN - 1; }

INLINE bool closes_run(uint tile) { return tile % (FAN * FAN) == FAN * FAN - 1; }

// The block that follows the first outer descriptor.
INLINE uint first_block(uint tile) { return max(tile / (FAN * FAN) * FAN, 1U); }

INLINE uint count_awaited(uint tile, uint level) {
  return level == INNER ? tile % FAN : tile / FAN + 1 - first_block(tile);
}

// Gives whether the value has arrived, and else notes whose it is.
INLINE bool await_slot(const global uint2* state, uint epoch, uint tile, uint level, uint slot, acc_t* value,
                       local lookout_t* lookout) {
  const uint awaited = level == INNER ? tile / FAN * FAN + slot : (first_block(tile) + slot) * FAN - 1;
  for (uint polls = 0; !peek(DESCRIPTOR(awaited), value, epoch);) {
    if (keeps_waiting(&polls)) continue;
    atomic_min(lookout->missing + level, awaited);
    return false;
  }
  return true;
}

// Keeps a level's fold. A block's total goes out at once, since it must not wait for earlier blocks.
INLINE void keep_fold(ENV, global uint2* state, uint epoch, uint tile, acc_t total, uint level, acc_t sum,
                      local lookout_t* lookout) {
  lookout->values[level][0] = sum;
  if (level == INNER && closes_block(tile) && !closes_run(tile)) publish(DESCRIPTOR(tile), combine(sum, total), epoch);
}

#if SHUFFLES

// A warp for each level.
INLINE void fold_levels(ENV, global uint2* state, uint epoch, uint tile, acc_t total, local lookout_t* lookout) {
  for (uint level = WARP; level <= OUTER; level += WARPS) {
    const uint count = count_awaited(tile, level);
    acc_t value = total;
    const bool is_missing = LANE < count && !await_slot(state, epoch, tile, level, LANE, &value, lookout);
    const uint valid = ballot(is_missing) ? 0 : count;
    value = warp_scan(env, value, valid, WARP_SIZE);
    if (LANE + 1 == valid) keep_fold(env, state, epoch, tile, total, level, value, lookout);
  }
}

#else

// FAN work-items for each level, of which the first folds. The last tile of a block takes the levels in turn.
INLINE void fold_levels(ENV, global uint2* state, uint epoch, uint tile, acc_t total, local lookout_t* lookout) {
  const uint level = LID / FAN, slot = LID % FAN, count = level <= OUTER ? count_awaited(tile, level) : 0;
  for (uint turn = 0; turn <= closes_block(tile); ++turn) {
    const bool has_turn = slot < count && (!closes_block(tile) || level == turn);
    acc_t value;
    if (has_turn && await_slot(state, epoch, tile, level, slot, &value, lookout)) lookout->values[level][slot] = value;
    sync_group();
    if (has_turn && slot == 0 && lookout->missing[level] == NO_TILE) {
      value = lookout->values[level][0];
      for (uint i = 1; i < count; ++i) value = combine(value, lookout->values[level][i]);
      keep_fold(env, state, epoch, tile, total, level, value, lookout);
    }
  }
}

#endif

// The group synchronises in it.
INLINE looked_t look_back(ENV, global uint2* state, uint epoch, looked_t looked, acc_t total,
                          local lookout_t* lookout) {
  const uint tile = looked.next;
  if (LID == 0 && !closes_block(tile)) publish(DESCRIPTOR(tile), total, epoch);
  fold_levels(env, state, epoch, tile, total, lookout);
  sync_group();
  const uint missing = PROGRESS ? NO_TILE : min(lookout->missing[INNER], lookout->missing[OUTER]);
  if (missing == NO_TILE && tile > 0) {
    const bool has_inner = count_awaited(tile, INNER) > 0, has_outer = count_awaited(tile, OUTER) > 0;
    looked.earlier = lookout->values[has_outer][0];
    if (has_inner && has_outer) looked.earlier = combine(looked.earlier, lookout->values[INNER][0]);
    if (LID == 0 && closes_run(tile)) publish(DESCRIPTOR(tile), combine(looked.earlier, total), epoch);
  }
  looked.next = PROGRESS || missing != NO_TILE || tile == looked.own ? missing : looked.own;
#if !PROGRESS
  sync_group();
  if (LID == 0) lookout->missing[INNER] = lookout->missing[OUTER] = NO_TILE;
#endif
  return looked;
}
