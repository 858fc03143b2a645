// A group scans a tile of `in` into `out`. The tile waits for its carry in local memory, so registers do not limit how
// many tiles are in flight. Each work-item owns ITEMS consecutive elements: an odd number of words of WORD elements.
#include "lib/async_copy.cl"
#include "lib/group.cl"

#define TILE (GROUP * ITEMS)

// A team moves its part of the tile between global and local memory.
#if WARP_SIZE
#define TEAM WARP_SIZE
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

// `whole` is a constant, which makes the check disappear.
#define OWNS(k) (whole || LID * ITEMS + (k) < valid)

INLINE void stage_tile(ENV, ulong first, uint valid, local acc_t* tile) {
  if (valid < TILE) {
    UNROLL for (uint k = 0; k < ITEMS; ++k) {
      const uint i = TEAM_START + k * TEAM + MEMBER;
      if (i < valid) tile[i] = in_load(first + i);
    }
    return;
  }
#if ASYNC_COPIES && defined(in_is_array) && RUN == WORD && WORD > 1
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

INLINE void unstage_tile(ENV, ulong first, uint valid, const local acc_t* tile) {
  if (valid < TILE) {
    UNROLL for (uint k = 0; k < ITEMS; ++k) {
      const uint i = TEAM_START + k * TEAM + MEMBER;
      if (i < valid) out_store(first + i, tile[i]);
    }
    return;
  }
  UNROLL for (uint row = 0; row < ITEMS / RUN; ++row) {
    const uint at = TEAM_START + (row * TEAM + MEMBER) * RUN;
    acc_t items[RUN];
    UNROLL for (uint k = 0; k < RUN; ++k)
      items[k] = tile[at + k];
    out_store_run(first + at, items);
  }
}

INLINE acc_t fold_own(ENV, uint valid, const bool whole, const local acc_t* tile) {
  acc_t sum = ZERO(acc_t);
  UNROLL for (uint w = 0; w < ITEMS / WORD; ++w) {
    const word_t word = ((const local word_t*)tile)[LID * (ITEMS / WORD) + w];
    UNROLL for (uint k = 0; k < WORD; ++k) {
      if (OWNS(w * WORD + k)) sum = w + k ? combine(sum, word.items[k]) : word.items[k];
    }
  }
  return sum;
}

INLINE void scan_own(ENV, uint valid, const bool whole, local acc_t* tile, acc_t sum, bool has_sum) {
  UNROLL for (uint w = 0; w < ITEMS / WORD; ++w) {
    local word_t* own = (local word_t*)tile + LID * (ITEMS / WORD) + w;
    word_t word = *own;
    UNROLL for (uint k = 0; k < WORD; ++k) {
      const acc_t before = sum;
      if (OWNS(w * WORD + k)) sum = w + k || has_sum ? combine(sum, word.items[k]) : word.items[k];
      word.items[k] = EXCLUSIVE ? before : sum;
    }
    *own = word;
  }
}

INLINE scanned_t load_tile(ENV, ulong first, uint valid, local acc_t* tile, local acc_t* room) {
  stage_tile(env, first, valid, tile);
  sync_team();
  const acc_t own = SPECIALISES && valid == TILE ? fold_own(env, valid, true, tile) : fold_own(env, valid, false, tile);
  return group_scan(env, own, (valid + ITEMS - 1) / ITEMS, room);
}

// `before` is what `load_tile` gave; `carry` is the fold of all before the tile.
INLINE void store_tile(ENV, ulong first, uint valid, local acc_t* tile, acc_t before, acc_t carry) {
  const bool has_carry = HAS_INIT || first > 0;
  const acc_t sum = LID == 0 || LID * ITEMS >= valid ? carry : has_carry ? combine(carry, before) : before;
  if (SPECIALISES && valid == TILE) {
    scan_own(env, valid, true, tile, sum, has_carry || LID > 0);
  } else {
    scan_own(env, valid, false, tile, sum, has_carry || LID > 0);
  }
  sync_team();
  unstage_tile(env, first, valid, tile);
}
