// A group scans a tile of `in` into `out`. The tile waits for its carry in local memory, so registers do not limit how
// many tiles are in flight. Each work-item owns ITEMS consecutive elements: an odd number of words of WORD elements.
#include "lib/group.cl"

#define TILE (GROUP * ITEMS)

// A team moves its part of the tile between global and local memory.
#if NVIDIA
#define TEAM 32
#define sync_team sync_warp
#else
#define TEAM GROUP
#define sync_team sync_group
#endif
#define MEMBER (LID % TEAM)
#define TEAM_START (LID / TEAM * TEAM * ITEMS)

typedef struct __attribute__((aligned(WORD > 1 ? 16 : __alignof__(acc_t)))) {
  acc_t items[WORD];
} word_t;

// `whole` is a constant wherever speed matters, so that the checks against `valid` disappear.
INLINE void stage_tile(ENV, ulong first, uint valid, const bool whole, local acc_t* tile) {
  if (!whole) {
    for (uint i = TEAM_START + MEMBER; i < min(valid, TEAM_START + TEAM * ITEMS); i += TEAM)
      tile[i] = in_load(first + i);
  } else {
#if NVIDIA && defined(in_is_array) && RUN == WORD && WORD > 1
    UNROLL for (uint row = 0; row < ITEMS / RUN; ++row) {
      const uint at = TEAM_START + (row * TEAM + MEMBER) * RUN;
      copy_async(tile + at, in_data() + first + at, 16);
    }
    wait_for_copies();
#else
    acc_t items[ITEMS];
    UNROLL for (uint k = 0; k < ITEMS; k += RUN)
      in_load_run(first + TEAM_START + MEMBER * RUN + k * TEAM, items + k);
    UNROLL for (uint k = 0; k < ITEMS; ++k)
      tile[TEAM_START + MEMBER * RUN + k / RUN * RUN * TEAM + k % RUN] = items[k];
#endif
  }
}

INLINE acc_t fold_own(ENV, uint valid, const bool whole, const local acc_t* tile) {
  acc_t sum = {0};
  if (whole) {
    UNROLL for (uint w = 0; w < ITEMS / WORD; ++w) {
      const word_t word = ((const local word_t*)tile)[LID * (ITEMS / WORD) + w];
      UNROLL for (uint k = 0; k < WORD; ++k)
        sum = w + k ? combine(sum, word.items[k]) : word.items[k];
    }
  } else {
    for (uint i = LID * ITEMS; i < min(valid, LID * ITEMS + ITEMS); ++i)
      sum = i > LID * ITEMS ? combine(sum, tile[i]) : tile[i];
  }
  return sum;
}

INLINE scanned_t load_tile(ENV, ulong first, uint valid, local acc_t* tile, local acc_t* room) {
  stage_tile(env, first, valid, valid == TILE, tile);
  sync_team();
  return group_scan(env, fold_own(env, valid, valid == TILE, tile), (valid + ITEMS - 1) / ITEMS, room);
}

// Moves `sum` past `item`, and gives what the output gets.
INLINE acc_t advance(ENV, acc_t* sum, acc_t item, bool has_sum) {
  const acc_t before = *sum;
  *sum = has_sum ? combine(before, item) : item;
  return EXCLUSIVE ? before : *sum;
}

// `before` is what `load_tile` gave; `carry` is the fold of all before the tile.
INLINE void store_tile(ENV, ulong first, uint valid, local acc_t* tile, acc_t before, acc_t carry) {
  const bool has_carry = HAS_INIT || first > 0, has_sum = has_carry || LID > 0;
  acc_t sum = LID == 0 || LID * ITEMS >= valid ? carry : has_carry ? combine(carry, before) : before;
  if (valid == TILE) {
    UNROLL for (uint w = 0; w < ITEMS / WORD; ++w) {
      local word_t* own = (local word_t*)tile + LID * (ITEMS / WORD) + w;
      word_t word = *own;
      UNROLL for (uint k = 0; k < WORD; ++k)
        word.items[k] = advance(env, &sum, word.items[k], w + k || has_sum);
      *own = word;
    }
  } else {
    for (uint i = LID * ITEMS; i < min(valid, LID * ITEMS + ITEMS); ++i)
      tile[i] = advance(env, &sum, tile[i], i > 0 || has_sum);
  }
  sync_team();
  if (valid == TILE) {
    UNROLL for (uint row = 0; row < ITEMS / RUN; ++row) {
      const uint at = TEAM_START + (row * TEAM + MEMBER) * RUN;
      acc_t items[RUN];
      UNROLL for (uint k = 0; k < RUN; ++k)
        items[k] = tile[at + k];
      out_store_run(first + at, items);
    }
  } else {
    for (uint i = TEAM_START + MEMBER; i < min(valid, TEAM_START + TEAM * ITEMS); i += TEAM)
      out_store(first + i, tile[i]);
  }
}
