// One work-item sorts up to SHORT elements of a tile in its registers. It is not stable.
#include "lib/merge_tile.cl"

#define SHORT (ITEMS > 16 ? 32 : 2 * (ITEMS - 1))

// Where an element lies in the tile. With SPREAD, work-items that are a power of two apart seldom meet in a bank.
#define SPREAD ((GROUP - 1) / 32)
#define SLOT(i, spread) ((local value_t*)tile + ((i) ^ ((i) / 32 & (spread))))

// Batcher's odd-even merge sort of a constant number of items, a power of two up to SHORT. The loops have fixed
// bounds, or NVIDIA's compiler would not unroll them.
INLINE void sort_by_network(ENV, value_t* items, const uint size) {
  UNROLL for (uint level = 0; level < 5; ++level) {
    UNROLL for (uint step = 0; step < 5; ++step) {
      UNROLL for (uint right = 1; right < SHORT; ++right) {
        const uint run = 1U << level, gap = run >> step, skipped = step ? gap : 0, place = right % (2 * run);
        if (right < size && place >= gap + skipped && ((place - skipped) & gap) != 0 && run < size) {
          const value_t earlier = items[right - gap], later = items[right];
          const bool exchange = less(later, earlier);
          items[right - gap] = exchange ? later : earlier;
          items[right] = exchange ? earlier : later;
        }
      }
    }
  }
}

// `piece` is where up to `size` elements begin, and their number. Reading it twice keeps the compiler from holding
// every address. Spare items repeat the greatest, and so never move.
INLINE void sort_alone(ENV, local uchar* tile, const volatile local uint2* piece, const uint size) {
  uint begin = piece->x, count = piece->y;
  value_t items[SHORT], greatest = items[0] = *SLOT(begin, SPREAD);
  UNROLL for (uint k = 1; k < SHORT; ++k) {
    if (k < size) {
      items[k] = k < count ? *SLOT(begin + k, SPREAD) : greatest;
      greatest = less(greatest, items[k]) ? items[k] : greatest;
    }
  }
  sort_by_network(env, items, size);
  begin = piece->x, count = piece->y;
  UNROLL for (uint k = 0; k < SHORT; ++k) {
    if (k < size && k < count) *SLOT(begin + k, SPREAD) = items[k];
  }
}
