// Sorts a tile four bits at a time, with sixteen counters for each work-item. radix_sort/warp.cl is NVIDIA's twin.
#include "radix_sort/tile.cl"

// Unrolling keeps a GPU's items in registers. On a CPU it only makes the kernel slow to compile.
#if ON_CPU
#define UNROLL_ITEMS _Pragma("unroll 1")
#else
#define UNROLL_ITEMS UNROLL
#endif

#define RAKE (GROUP < 16 ? GROUP : 16)
#define RAKES (GROUP / RAKE)

typedef struct {
  position_t terms[RAKES][RAKE + 1];
  position_t totals[RAKES];
} sums_t;

typedef struct {
  position_t before, total;
} prefix_t;

// Sums `value` over the earlier work-items, and over all. Two calls need a barrier between them.
INLINE prefix_t sum_over_group(position_t value, local sums_t* sums) {
  sums->terms[LID / RAKE][LID % RAKE] = value;
  sync_group();
  if (LID < RAKES) {
    position_t sum = 0;
    for (uint i = 0; i < RAKE; ++i) {
      const position_t term = sums->terms[LID][i];
      sums->terms[LID][i] = sum;
      sum += term;
    }
    sums->totals[LID] = sum;
  }
  sync_group();
  prefix_t prefix = {sums->terms[LID / RAKE][LID % RAKE], 0};
  for (uint i = 0; i < RAKES; ++i) {
    if (i < LID / RAKE) prefix.before += sums->totals[i];
    prefix.total += sums->totals[i];
  }
  return prefix;
}

// Word [d % 8][work-item] counts the nibble d in its lower half if d < 8, else in its upper half, so that one sum
// scans both.
typedef union {
  ushort halves[16 * GROUP];
  uint words[8 * GROUP];
  uint4 quads[2 * GROUP];
} counters_t;

INLINE local ushort* counter_of(local counters_t* counters, uint nibble) {
#ifndef __ENDIAN_LITTLE__
  nibble ^= 8;
#endif
  return counters->halves + (nibble % 8 * GROUP + LID) * 2 + nibble / 8;
}

INLINE uint4 sums_before(uint4 terms) { return (uint4)(0, terms.x, terms.x + terms.y, terms.x + terms.y + terms.z); }

// Turns the counts into positions in the tile.
INLINE void scan_counters(local counters_t* counters, local sums_t* sums) {
  const uint4 first = counters->quads[2 * LID], second = counters->quads[2 * LID + 1];
  const uint first_sum = sums_before(first).w + first.w;
  const prefix_t prefix = sum_over_group(first_sum + sums_before(second).w + second.w, sums);
  const uint start = (uint)prefix.before + ((uint)prefix.total << 16);
  counters->quads[2 * LID] = start + sums_before(first);
  counters->quads[2 * LID + 1] = start + first_sum + sums_before(second);
}

// Sorts by the ordinals' bits from `first_bit` up to `end_bit`. Starts and ends with a barrier.
INLINE void sort_tile_by_bits(local tile_t* tile, uint first_bit, uint end_bit, bits_t flip, local counters_t* counters,
                              local sums_t* sums) {
  sync_group();
  _Pragma("unroll 1") for (uint bit = first_bit; bit < end_bit; bit += 4) {
    item_t items[ITEMS];
    uint ranks[ITEMS];  // The nibble, and above it how many of this work-item's earlier items have the same.
    for (uint row = 0; row < 8; ++row) counters->words[row * GROUP + LID] = 0;
    UNROLL_ITEMS for (uint i = 0; i < ITEMS; ++i) {
      items[i] = tile_item(tile, LID * ITEMS + i);
      const uint nibble = (uint)(ordinal_of(items[i].key, flip) >> bit) % 16;
      ranks[i] = (*counter_of(counters, nibble))++ * 16u + nibble;
    }
    sync_group();
    scan_counters(counters, sums);
    sync_group();
    UNROLL_ITEMS for (uint i = 0; i < ITEMS; ++i) {
      set_tile_item(tile, *counter_of(counters, ranks[i] % 16) + ranks[i] / 16, items[i]);
    }
    sync_group();
  }
}

// Loads `valid` items and pads the rest of the tile.
INLINE void load_tile(local tile_t* tile, arrays_t from, uint valid, bits_t flip) {
  item_t items[ITEMS];
  UNROLL_ITEMS for (uint i = 0; i < ITEMS; ++i) {
    items[i] = padding_item(flip);
    if (i * GROUP + LID < valid) items[i] = load_item(from, (size_t)LID + i * GROUP);
  }
  UNROLL_ITEMS for (uint i = 0; i < ITEMS; ++i) set_tile_item(tile, i * GROUP + LID, items[i]);
}
