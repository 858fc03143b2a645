// What the launches of a radix sort share: where each digit starts in each pass, and the tables in which tiles look
// back.
#include "lib/signals.cl"
#include "radix_sort/rank.cl"

#if WIDE
#define load_position load_relaxed_long
#define store_position store_relaxed_long
#define add_position atom_add
#define offer_position(to, word) atom_cmpxchg(to, 0UL, word)
#else
#define load_position load_relaxed
#define store_position store_relaxed
#define add_position atomic_add
#define offer_position(to, word) atomic_cmpxchg(to, 0U, word)
#endif

// After the ledger come two tables, which the passes use in turn. A table has a row for each tile and a column for each
// digit. A word is 0 until it is known, then the tile's count plus 1, then INCLUSIVE plus where its run ends. Columns
// and starts are in the order of the output.
typedef struct {
  uint passes;
  uint tickets[31];
  uint finished_tiles[32];  // The first counts. Its line is its own, since groups poll it.
  position_t starts[PASSES][DIGITS];
} ledger_t;

#define INCLUSIVE 0x10000u

// A pending size that turns out small gets short tiles, so that it still spreads over the device.
#define IS_SHORT (SHORT_ITEMS < ITEMS && size() <= short_size())
#define TILES ((uint)(IS_SHORT ? divide_up(size(), GROUP * SHORT_ITEMS) : divide_up(size(), TILE)))

// A work-item's columns of a row.
INLINE global position_t* own_columns(global ledger_t* ledger, size_t row) {
  return (global position_t*)(ledger + 1) + row * DIGITS + LID * DIGITS_EACH;
}

// What a tile first says of a digit. `start` is where that starts in the whole output.
INLINE position_t first_word(uint tile, uint count, position_t start) {
  return tile ? count + 1 : INCLUSIVE + start + count;
}

// Where the run of the tile before `tile` ends, in `column`. Reads `depth` rows at a time. If it gives up, it sets
// `missing` to the tile that it waited for.
INLINE position_t look_back(const global position_t* column, uint tile, uint depth, uint* missing) {
  position_t sum = 0;
  for (uint polls = 0;;) {
    const global position_t* word = column + (size_t)tile * DIGITS;
    position_t words[8], last = 0;
    UNROLL for (uint i = 0; i < 8; ++i) {
      if (i < depth) words[i] = i < tile ? load_position(word - (i + 1) * DIGITS) : 0;
    }
    bool counting = true;
    UNROLL for (uint i = 0; i < 8; ++i) {
      if (i < depth) {
        if (counting) last = words[i];
        counting = counting && words[i] - 1 < INCLUSIVE - 1;
        if (counting) sum += words[i] - 1, --tile;
      }
    }
    if (last >= INCLUSIVE) return sum + last - INCLUSIVE;
    if (!counting && !keeps_waiting(&polls)) break;
  }
  *missing = tile - 1;
  return 0;
}
