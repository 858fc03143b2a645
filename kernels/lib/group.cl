// A scan across a group of `acc_t` under `combine`, which need be neither commutative nor have an identity, and only
// ever sees the values of the first `valid` work-items.
//
// PoCL miscompiles barriers that stand under a condition, so portable kernels make these calls even with no work.
#include "lib/warp.cl"

typedef struct {
  acc_t before;  // Of the earlier work-items. Meaningless in the first, and past `valid`.
  acc_t total;
} scanned_t;

#define ACC_WORDS ((uint)((sizeof(acc_t) + 3) / 4))

typedef union {
  acc_t value;
  uint words[ACC_WORDS];
} acc_words_t;

#if SHUFFLES

#define GROUP_ROOM WARPS

INLINE acc_t from_lane(acc_t value, uint lane) {
  acc_words_t moved = {value};
  UNROLL for (uint i = 0; i < ACC_WORDS; ++i)
    moved.words[i] = word_from_lane(moved.words[i], lane);
  return moved.value;
}

INLINE acc_t from_below(acc_t value, uint distance) {
  acc_words_t moved = {value};
  UNROLL for (uint i = 0; i < ACC_WORDS; ++i)
    moved.words[i] = word_from_below(moved.words[i], distance);
  return moved.value;
}

// Inclusive, over the first `valid` of the first `width` lanes.
INLINE acc_t warp_scan(ENV, acc_t value, uint valid, const uint width) {
  UNROLL for (uint distance = 1; distance < width; distance *= 2) {
    const acc_t below = from_below(value, distance);
    if (LANE >= distance && LANE < valid) value = combine(below, value);
  }
  return value;
}

// `valid` is at least 1. The group must synchronise before `room` is used again.
INLINE scanned_t group_scan(ENV, acc_t value, uint valid, local acc_t* room) {
  const uint lanes = valid_count(WARP * WARP_SIZE, valid, WARP_SIZE), warps = (valid + WARP_SIZE - 1) / WARP_SIZE;
  value = warp_scan(env, value, lanes, WARP_SIZE);
  if (LANE + 1 == lanes) room[WARP] = value;
  sync_group();
  const acc_t sums = warp_scan(env, room[min(LANE, warps - 1)], warps, WARPS);
  const acc_t earlier_warps = from_lane(sums, WARP - 1);
  scanned_t result = {from_below(value, 1), from_lane(sums, warps - 1)};
  if (WARP > 0 && LID < valid) result.before = LANE ? combine(earlier_warps, result.before) : earlier_warps;
  return result;
}

#else

#define GROUP_ROOM GROUP
// A few work-items each scan this many values. Odd, so that they stay off one another's banks.
#define RAKE 15

INLINE acc_t raked_prefix(ENV, uint last, const local acc_t* room) {
  const uint start = last - last % RAKE;
  return start == 0 || last % RAKE == RAKE - 1 ? room[last] : combine(room[start - 1], room[last]);
}

INLINE scanned_t group_scan(ENV, acc_t value, uint valid, local acc_t* room) {
  if (LID < valid) room[LID] = value;
  sync_group();
  if (LID * RAKE < valid) {
    acc_t sum = room[LID * RAKE];
    for (uint i = LID * RAKE + 1; i < min(LID * RAKE + RAKE, valid); ++i) room[i] = sum = combine(sum, room[i]);
  }
  sync_group();
  if (LID == 0 && valid >= RAKE) {
    acc_t sum = room[RAKE - 1];
    for (uint i = 2 * RAKE - 1; i < valid; i += RAKE) room[i] = sum = combine(sum, room[i]);
  }
  sync_group();
  const scanned_t result = {raked_prefix(env, clamp(LID, 1U, valid) - 1, room), raked_prefix(env, valid - 1, room)};
  return result;
}

#endif

// The fold of `count` values in global memory; meaningless if there are none.
INLINE acc_t fold_partials(ENV, const global acc_t* partials, uint count, local acc_t* room) {
  const uint each = max((count + GROUP - 1) / GROUP, 1U), first = LID * each;
  acc_t sum = ZERO(acc_t);
  for (uint i = first; i < min(first + each, count); ++i) sum = i == first ? partials[i] : combine(sum, partials[i]);
  sum = group_scan(env, sum, max((count + each - 1) / each, 1U), room).total;
  sync_group();
  return sum;
}
