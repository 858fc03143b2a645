// A radix sort by one work-item, of items that fit its cache.
#include "radix_sort/keys.cl"

INLINE uint bit_width(ulong value) { return 64 - (uint)clz(value); }

// What a look at some keys shows of their ordinals.
typedef struct {
  bits_t low, high;
  bits_t varying;  // The bits in which some differ.
} spread_t;

INLINE spread_t empty_spread(void) {
  const spread_t spread = {ALL_BITS, 0, 0};
  return spread;
}

// Takes in `n` keys. `other` is any one key, the same in each call.
INLINE void widen_spread(spread_t* spread, const global keys_t* keys, size_t n, bits_t flip, bits_t other) {
  bits_t low = spread->low, high = spread->high, varying = spread->varying;
  for (size_t i = 0; i < n; ++i) {
    const bits_t ordinal = ordinal_of(keys[i], flip);
    low = ordinal < low ? ordinal : low;
    high = ordinal > high ? ordinal : high;
    varying |= ordinal ^ ordinal_of(other, flip);
  }
  spread->low = low, spread->high = high, spread->varying = varying;
}

// Only the bits of `ordinal - low` from the first of these to the second tell keys apart.
INLINE uint first_bit(spread_t spread) { return (uint)popcount((spread.varying & -spread.varying) - 1); }
INLINE uint end_bit(spread_t spread) { return bit_width(spread.high - spread.low); }

INLINE void copy_bytes(global uchar* restrict to, const global uchar* restrict from, size_t bytes) {
  for (size_t i = 0; i < bytes; ++i) to[i] = from[i];
}

INLINE void copy_items(arrays_t to, arrays_t from, size_t n) {
  copy_bytes((global uchar*)to.keys, (global uchar*)from.keys, n * KEY_BYTES);
  copy_bytes((global uchar*)to.values, (global uchar*)from.values, n * VALUE_BYTES);
}

// Gives up, with the items in a stable order, once it has made more than `moves` moves.
INLINE bool insertion_sort(arrays_t items, size_t n, bits_t flip, long moves) {
  for (size_t i = 1; i < n; ++i) {
    const bits_t ordinal = ordinal_of(items.keys[i], flip);
    if (ordinal >= ordinal_of(items.keys[i - 1], flip)) continue;
    if (moves < 0) return false;
    const item_t item = load_item(items, i);
    size_t hole = i;
    for (; hole && ordinal < ordinal_of(items.keys[hole - 1], flip); --hole, --moves) {
      store_item(items, hole, load_item(items, hole - 1));
    }
    store_item(items, hole, item);
  }
  return true;
}

#define BATCH 8

// Sorts by `bits` bits, from `shift` up, of each ordinal less `low`.
INLINE void sort_by_digit(arrays_t to, arrays_t from, size_t n, bits_t flip, bits_t low, uint shift, uint bits,
                          global uint* restrict counters) {
  const bits_t mask = ((bits_t)1 << bits) - 1;
#define COUNTER(key) counters[(ordinal_of(key, flip) - low) >> shift & mask]
  for (size_t digit = 0; digit <= mask; ++digit) counters[digit] = 0;
  _Pragma("unroll 4") for (size_t i = 0; i < n; ++i) COUNTER(from.keys[i]) += 1;
  uint sum = 0;
  for (size_t digit = 0; digit <= mask; ++digit) {
    const uint count = counters[digit];
    counters[digit] = sum;
    sum += count;
  }
  size_t done = 0;
  for (; done + BATCH <= n; done += BATCH) {
    // Loads go ahead of stores, or a processor that has seen them collide makes each wait for the one before.
    item_t items[BATCH];
    uint positions[BATCH];
    UNROLL for (uint i = 0; i < BATCH; ++i)
      items[i] = load_item(from, done + i);
    UNROLL for (uint i = 0; i < BATCH; ++i)
      positions[i] = COUNTER(items[i].key)++;
    UNROLL for (uint i = 0; i < BATCH; ++i)
      store_item(to, positions[i], items[i]);
  }
  for (; done < n; ++done) store_item(to, COUNTER(from.keys[done])++, load_item(from, done));
#undef COUNTER
}

// Sorts fewer than 2^32 items. There are 2^`most_bits` counters.
INLINE void sort_serially(arrays_t items, arrays_t spare, size_t n, bits_t flip, global uint* counters,
                          uint most_bits) {
  if (insertion_sort(items, n, flip, n <= 32 ? 32 * 32 : 0)) return;
  spread_t spread = empty_spread();
  widen_spread(&spread, items.keys, n, flip, items.keys[0]);
  const uint first = first_bit(spread), end = end_bit(spread);
  const uint bits = min(min(most_bits, bit_width(n) + 1), end - first);

  // The two leading digits of long keys mostly leave so few ties that insertion can settle them.
  const bool guessing = end - first > 2 * bits && 2 * bits >= bit_width(n) + 3;
  for (uint begin = guessing ? end - 2 * bits : first;; begin = first) {
    const uint passes = (uint)divide_up(end - begin, bits);
    // The last digit overlaps the one before it rather than be narrow: few counters make the processor wait on them.
    for (uint pass = 0; pass < passes; ++pass) {
      sort_by_digit(either(pass % 2, items, spare), either(pass % 2, spare, items), n, flip, spread.low,
                    min(begin + pass * bits, end - bits), bits, counters);
    }
    if (passes % 2) copy_items(items, spare, n);
    if (begin == first || insertion_sort(items, n, flip, (long)(n / 2))) return;
  }
}
