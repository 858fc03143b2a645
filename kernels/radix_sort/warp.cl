// Sorts a tile by one byte on NVIDIA's warps: count, scan, place. A group has a work-item for each digit.
// radix_sort/group.cl is the portable twin.
#include "lib/warp.cl"
#include "radix_sort/tile.cl"

// Loops over a work-item's `rows` items, which is a constant of at most ITEMS once the function is inlined.
#define EACH_ROW(row)                           \
  UNROLL for (uint row = 0; row < ITEMS; ++row) \
    if (row < rows)

// The position in the tile of a work-item's first item. The others follow at steps of a warp.
INLINE uint first_of_lane(uint rows) { return WARP * 32 * rows + LANE; }

INLINE uint byte_selector(uint byte) { return 0x4440 + byte; }

INLINE uint selected_byte(bits_t bits, uint selector) {
  uint byte;
  __asm__("prmt.b32 %0, %1, %2, %3;" : "=r"(byte) : "r"((uint)bits), "r"((uint)((ulong)bits >> 32)), "r"(selector));
  return KEY_BYTES == 8 ? byte % 256 : byte;
}

// How to get a pass's digit from a key. Digits are not flipped: instead each work-item looks after the flipped digit.
typedef struct {
  uint selector;
  bits_t magnitude_bits;
} picker_t;

// Each phase reads the picker anew. If the compiler knew that it stays the same, it would keep every item's digit from
// one phase to the next, and spill.
INLINE picker_t fresh_picker(const volatile local picker_t* shared) {
  const picker_t picker = {shared->selector, FLOATING ? shared->magnitude_bits : 0};
  return picker;
}

INLINE uint digit_of(bits_t key, picker_t picker) {
  return selected_byte(FLOATING ? float_ordinal(key, key & picker.magnitude_bits) : key, picker.selector);
}

INLINE void increment(local uint* counters, uint index) {
  __asm__ volatile("red.shared.add.u32 [%0], 1;" ::"r"((uint)(size_t)counters + 4 * index) : "memory");
}

// The lanes that hold the same digit. Its cost grows with the number of distinct digits.
INLINE uint peers_by_match(uint digit) {
  __asm__ volatile("match.any.sync.b32 %0, %0, -1;" : "+r"(digit));
  return digit;
}

INLINE uint peers_by_ballot(uint digit) {
  uint peers = ~0u;
  UNROLL for (uint bit = 1; bit < DIGITS; bit *= 2) {
    uint agreeing;
    __asm__ volatile(
        "{ .reg .pred p; .reg .b32 t; and.b32 t, %1, %2; setp.ne.u32 p, t, 0;"
        "  vote.sync.ballot.b32 %0, p, -1; @!p not.b32 %0, %0; }"
        : "=r"(agreeing)
        : "r"(digit), "r"(bit));
    peers &= agreeing;
  }
  return peers;
}

// Sums `value` over the earlier work-items. Two calls with the same `warp_totals` need a barrier between them.
INLINE uint sum_before(uint value, local uint* warp_totals) {
  const uint through = warp_inclusive_sum(value);
  if (LANE == 31) warp_totals[WARP] = through;
  sync_group();
  return through - value + warp_sum(LANE < WARP ? warp_totals[LANE % WARPS] : 0);
}

typedef struct {
  uint of_warp[WARPS][DIGITS];
  uint warp_totals[WARPS];
} counters_t;

// Counts each warp's digits. Gives the tile's count of `my_digit`.
INLINE uint count_digits(const item_t* items, uint rows, picker_t picker, uint my_digit, local counters_t* counters) {
  local uint* mine = counters->of_warp[WARP];
  ((local uint4*)mine)[LANE] = ((local uint4*)mine)[LANE + 32] = 0;
  sync_warp();
  EACH_ROW(row) increment(mine, digit_of(items[row].key, picker));
  sync_group();
  uint count = 0;
  UNROLL for (uint warp = 0; warp < WARPS; ++warp)
    count += counters->of_warp[warp][my_digit];
  return count;
}

// Turns the counts into positions in the tile. Gives the first position of `my_digit`.
INLINE uint scan_counters(uint count, uint my_digit, local counters_t* counters) {
  const uint start = sum_before(count, counters->warp_totals);
  uint position = start;
  UNROLL for (uint warp = 0; warp < WARPS; ++warp) {
    const uint of_warp = counters->of_warp[warp][my_digit];
    counters->of_warp[warp][my_digit] = position;
    position += of_warp;
  }
  sync_group();
  return start;
}

INLINE uint take_position(local uint* positions, uint digit, uint peers) {
  const uint position = positions[digit] + popcount(peers & lanes_below());
  sync_warp();
  increment(positions, digit);
  sync_warp();
  return position;
}

// Stores the items in the order of their digits. A warp samples one row to choose how it finds peers.
INLINE void place_items(local tile_t* tile, const item_t* items, uint rows, const volatile local picker_t* shared,
                        local counters_t* counters) {
  local uint* mine = counters->of_warp[WARP];
  const uint distinct = warp_sum(peers_by_match(digit_of(items[0].key, fresh_picker(shared))) >> LANE == 1);
  if (distinct <= 8) {
    const picker_t picker = fresh_picker(shared);
    EACH_ROW(row) {
      const uint digit = digit_of(items[row].key, picker);
      set_tile_item(tile, take_position(mine, digit, peers_by_match(digit)), items[row]);
    }
  } else {
    sync_warp();  // Keeps the compiler from hoisting what the two branches have in common.
    const picker_t picker = fresh_picker(shared);
    EACH_ROW(row) {
      const uint digit = digit_of(items[row].key, picker);
      set_tile_item(tile, take_position(mine, digit, peers_by_ballot(digit)), items[row]);
    }
  }
}

#if WIDE
INLINE ulong load_position(const global ulong* from) { return load_relaxed_long(from); }
INLINE void store_position(global ulong* to, ulong word) { store_relaxed_long(to, word); }
INLINE void add_position(global ulong* to, uint term) {
  __asm__ volatile("red.relaxed.gpu.global.add.u64 [%0], %1;" ::"l"(to), "l"((ulong)term) : "memory");
}
#else
INLINE uint load_position(const global uint* from) { return load_relaxed(from); }
INLINE void store_position(global uint* to, uint word) { store_relaxed(to, word); }
INLINE void add_position(global uint* to, uint term) { atomic_add(to, term); }
#endif
