// Atomics on values of one word: IN_TABLE, on a table for each group in local memory, and otherwise on `out` itself.
// ATOMIC numbers the operation if the device has it, and 0 stands for compare-and-exchange.
#include "lib/warp.cl"
#include "reduce_indexed/items.cl"

#if IN_TABLE
#define SPACE local
#else
#define SPACE global
#endif

#if WORD_BYTES == 8
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
typedef ulong word_t;
#define ATOM(operation) atom_##operation
#else
typedef uint word_t;
#define ATOM(operation) atomic_##operation
#endif

typedef union {
  word_t word;
  acc_t value;
} bits_t;

INLINE void update_by_exchange(ENV, volatile SPACE word_t* place, acc_t value) {
  bits_t old = {*place}, updated;
  for (;;) {
    updated.value = combine(old.value, value);
    const word_t expected = old.word;
    if (updated.word == expected) return;
    old.word = ATOM(cmpxchg)(place, expected, updated.word);
    if (old.word == expected) return;
  }
}

INLINE void update(ENV, SPACE acc_t* place, acc_t value) {
#if ATOMIC == 1
  ATOM(add)(place, value);
#elif ATOMIC == 2
  ATOM(min)(place, value);
#elif ATOMIC == 3
  ATOM(max)(place, value);
#elif ATOMIC == 4
  ATOM (and)(place, value);
#elif ATOMIC == 5
  ATOM(or)(place, value);
#elif ATOMIC == 6
  ATOM (xor)(place, value);
#elif ATOMIC == 7 && PTX && IN_TABLE && WORD_BYTES == 8
  __asm__ volatile("red.shared.add.f64 [%0], %1;" ::"r"((uint)(size_t)place), "d"(value) : "memory");
#elif ATOMIC == 7 && PTX && IN_TABLE
  __asm__ volatile("red.shared.add.f32 [%0], %1;" ::"r"((uint)(size_t)place), "f"(value) : "memory");
#elif ATOMIC == 7 && PTX && WORD_BYTES == 8
  __asm__ volatile("red.relaxed.gpu.global.add.f64 [%0], %1;" ::"l"(place), "d"(value) : "memory");
#else
#if ATOMIC == 7 && PTX
  // This sum takes subnormals for zero, which only matters beside a term that is nearly as small.
  if (fabs(value) > 0x1p-100f) {
    __asm__ volatile("red.relaxed.gpu.global.add.f32 [%0], %1;" ::"l"(place), "f"(value) : "memory");
    return;
  }
#endif
  update_by_exchange(env, (volatile SPACE word_t*)place, value);
#endif
}

// A work-item keeps one slot's fold to itself, and votes on which. So a slot that has most items, or a stretch of
// them, costs few atomics.
typedef struct {
  in_t item;
  uint votes;
} favourite_t;

#define MOST_VOTES 7U

// Slot `s` is at `places[s << spread]`.
INLINE void take(ENV, in_t item, favourite_t* favourite, SPACE acc_t* places, uint spread) {
  if (item.first == favourite->item.first) {
    favourite->item.second = combine(favourite->item.second, item.second);
    favourite->votes = min(favourite->votes + 1, MOST_VOTES);
    return;
  }
  const in_t passed = favourite->votes ? item : favourite->item;
  favourite->item = favourite->votes ? favourite->item : item;
  favourite->votes = sub_sat(favourite->votes, 1U);
  if (passed.first != NO_SLOT) update(env, places + (passed.first << spread), passed.second);
}

INLINE void take_all(ENV, SPACE acc_t* places, uint spread) {
  favourite_t favourite = {ZERO(in_t), 0};
  favourite.item.first = NO_SLOT;
  TAKE_ITEMS(take(env, item, &favourite, places, spread))
  if (favourite.item.first != NO_SLOT) update(env, places + (favourite.item.first << spread), favourite.item.second);
}

#if IN_TABLE
// Each slot has 2^`spread` copies side by side, so that neighbouring work-items seldom meet.
KERNEL fill_tables(PARAMS, global entry_t* tables, uint slots, uint spread) {
  BEGIN;
  local acc_t folds[ROOM] LINE_ALIGNED;
  const uint copies = 1U << spread, used = (uint)out_size();
  for (uint i = LID; i < used << spread; i += GROUP) folds[i] = neutral(i >> spread);
  sync_group();
  take_all(env, folds + (LID & (copies - 1)), spread);
  sync_group();
  for (uint slot = LID; slot < slots; slot += GROUP) {
    entry_t entry = ZERO(entry_t);
    entry.second = slot < used;
    for (uint k = 0; k < (slot < used ? copies : 0); ++k) {
      const acc_t next = folds[(slot << spread) + ((k + LID) & (copies - 1))];
      entry.first = k ? combine(entry.first, next) : next;
    }
    tables[(ulong)GROUP_ID * slots + slot] = entry;
  }
}
#else
KERNEL update_output(PARAMS) {
  BEGIN;
  take_all(env, out_data(), 0);
}
#endif
