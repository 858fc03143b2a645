// Sorts a tile by one byte: count, scan, place. Each team of work-items has a part of the tile, which it takes row by
// row, and a counter for each digit. A work-item looks after DIGITS_EACH digits.
#include "lib/group_sum.cl"
#include "radix_sort/tile.cl"

// Without warps, a team has as many members as there are bits to spare in a counter.
#define TEAM (WARP_SIZE ? WARP_SIZE : 16)
#define TEAMS (GROUP / TEAM)
#define MEMBER (LID % TEAM)
#define DIGITS_EACH (DIGITS / GROUP)
#define EACH_DIGIT(k) UNROLL for (uint k = 0; k < DIGITS_EACH; ++k)

// Loops over a work-item's `rows` items. Unrolling keeps a GPU's in registers, and only makes a CPU slow to compile.
#if ON_CPU || !SPECIALISES
#define EACH_ROW(row) _Pragma("unroll 1") for (uint row = 0; row < rows; ++row)
#else
#define EACH_ROW(row)                           \
  UNROLL for (uint row = 0; row < ITEMS; ++row) \
    if (row < rows)
#endif

// The position in the tile of a work-item's first item. The others follow at steps of a team.
INLINE uint first_of_member(uint rows) { return LID / TEAM * TEAM * rows + MEMBER; }

#if PTX
INLINE uint byte_selector(uint byte) { return 0x4440 + byte; }

INLINE uint selected_byte(bits_t bits, uint selector) {
  uint byte;
  __asm__("prmt.b32 %0, %1, %2, %3;" : "=r"(byte) : "r"((uint)bits), "r"((uint)((ulong)bits >> 32)), "r"(selector));
  return KEY_BYTES == 8 ? byte % DIGITS : byte;
}

INLINE void increment(local uint* counters, uint index) {
  __asm__ volatile("red.shared.add.u32 [%0], 1;" ::"r"((uint)(size_t)counters + 4 * index) : "memory");
}
#else
INLINE uint byte_selector(uint byte) { return 8 * byte; }

INLINE uint selected_byte(bits_t bits, uint selector) { return (uint)(bits >> selector) % DIGITS; }

INLINE void increment(local uint* counters, uint index) { atomic_inc(counters + index); }
#endif

// How to get a pass's digit from a key. Digits are not flipped: instead the work-items look after flipped digits.
typedef struct {
  uint selector;
  bits_t magnitude_bits;
} picker_t;

INLINE picker_t picker_for(uint pass) {
  const picker_t picker = {byte_selector(pass), MAGNITUDE_BITS};
  return picker;
}

// Each phase reads the picker anew. If the compiler knew that it stays the same, it would keep every item's digit from
// one phase to the next, and spill.
INLINE picker_t fresh_picker(const volatile local picker_t* shared) {
  const picker_t picker = {shared->selector, FLOATING ? shared->magnitude_bits : 0};
  return picker;
}

INLINE uint digit_of(bits_t key, picker_t picker) {
  return selected_byte(FLOATING ? float_ordinal(key, key & picker.magnitude_bits) : key, picker.selector);
}

// The first digit that a work-item looks after. Its others are that `^ k`, in the order of the output.
INLINE uint first_own_digit(bits_t flip, uint pass) { return LID * DIGITS_EACH ^ (uint)(flip >> 8 * pass) % DIGITS; }

typedef struct {
  uint of_team[TEAMS][DIGITS];
  sums_t sums;
} counters_t;

#if WARP_SIZE
#define sync_team sync_warp
#else
#define sync_team sync_group
#endif

// Counts each team's digits, and gives the tile's counts of this work-item's.
INLINE void count_digits(const item_t* items, uint rows, picker_t picker, uint own_digit, local counters_t* counters,
                         uint* counts) {
  local uint* mine = counters->of_team[LID / TEAM];
  UNROLL for (uint quad = 0; quad < DIGITS / 4; quad += TEAM)
    ((local uint4*)mine)[quad + MEMBER] = 0;
  sync_team();
  EACH_ROW(row) increment(mine, digit_of(items[row].key, picker));
  sync_group();
  EACH_DIGIT(k) {
    counts[k] = 0;
    UNROLL for (uint team = 0; team < TEAMS; ++team)
      counts[k] += counters->of_team[team][own_digit ^ k];
  }
}

// Turns the counts into positions in the tile, and gives the first of each of this work-item's digits.
INLINE void scan_counters(const uint* counts, uint own_digit, local counters_t* counters, uint* starts) {
  uint position = 0;
  EACH_DIGIT(k) position += counts[k];
  position = sum_over_group(position, &counters->sums).before;
  EACH_DIGIT(k) {
    starts[k] = position;
    UNROLL for (uint team = 0; team < TEAMS; ++team) {
      const uint of_team = counters->of_team[team][own_digit ^ k];
      counters->of_team[team][own_digit ^ k] = position;
      position += of_team;
    }
  }
  sync_group();
}

#if WARP_SIZE

INLINE uint take_position_among(local uint* positions, uint digit, lanes_t peers) {
  const uint position = positions[digit] + count_below(peers);
  sync_warp();
  increment(positions, digit);
  sync_warp();
  return position;
}

#define take_position(positions, digit) take_position_among(positions, digit, match_byte(digit))

#else

// In the upper half of a counter, the members that have its digit show themselves to one another.
INLINE uint take_position(local uint* positions, uint digit) {
  const uint own_bit = 0x10000U << MEMBER;
  atomic_add(positions + digit, own_bit + 1);
  sync_group();
  const uint counter = positions[digit];
  sync_group();
  atomic_sub(positions + digit, own_bit);
  return (counter & 0xffff) - popcount(counter & -own_bit);
}

#endif

// Stores the items in the order of their digits.
INLINE void place_items(local tile_t* tile, const item_t* items, uint rows, const volatile local picker_t* shared,
                        local counters_t* counters) {
  local uint* mine = counters->of_team[LID / TEAM];
#ifdef match_among_few
  // One row shows about how many distinct digits there are.
  if (warp_sum(match_among_few(digit_of(items[0].key, fresh_picker(shared))) >> LANE == 1) <= 8) {
    const picker_t picker = fresh_picker(shared);
    EACH_ROW(row) {
      const uint digit = digit_of(items[row].key, picker);
      set_tile_item(tile, take_position_among(mine, digit, match_among_few(digit)), items[row]);
    }
    return;
  }
  sync_warp();  // Keeps the compiler from hoisting what the two branches have in common.
#endif
  const picker_t picker = fresh_picker(shared);
  EACH_ROW(row) {
    const uint digit = digit_of(items[row].key, picker);
    set_tile_item(tile, take_position(mine, digit), items[row]);
  }
}
