// The median of a box of any size, with no memory: its key is found two bits at a time, by counting the keys below
// three guesses. A work-item has a run of ITEMS samples along x. `pixel(p)` is the key at any position, and `inner(p)`
// the same where no border is met along x.
#include "stencil/place.cl"

INLINE void fetch_run(ENV, place_t first, __attribute__((unused)) at_t count, pixel_t* keys) {
#if ITEMS == 1
  keys[0] = pixel(first);
#else
  if (first.x >= 0 && first.x + ITEMS <= extents().x) {
    for (at_t i = 0; i < ITEMS; ++i) keys[i] = inner(moved(first, i, 0, 0));
    return;
  }
  const at_t begin = clamp(-first.x, (at_t)0, count), end = clamp(extents().x - first.x, begin, count);
  for (at_t i = 0; i < begin; ++i) keys[i] = pixel(moved(first, i, 0, 0));
  for (at_t i = begin; i < end; ++i) keys[i] = inner(moved(first, i, 0, 0));
  for (at_t i = end; i < count; ++i) keys[i] = pixel(moved(first, i, 0, 0));
#endif
}

// Adds the two bits from `shift` on to medians whose higher bits are known.
INLINE void refine(ENV, place_t corner, at_t count, uint shift, pixel_t* medians) {
  const pixel_t step = (pixel_t)((pixel_t)1 << shift);
  pixel_t keys[ITEMS];
  uint below[3][ITEMS];
  for (at_t i = 0; i < ITEMS; ++i) keys[i] = 0, below[0][i] = below[1][i] = below[2][i] = 0;
  for (at_t z = 0; z <= 2 * anchor().z; ++z) {
    for (at_t y = 0; y <= 2 * anchor().y; ++y) {
      for (at_t x = 0; x <= 2 * anchor().x; ++x) {
        fetch_run(env, moved(corner, x * CHANNELS, y, z), count, keys);
        for (at_t i = 0; i < ITEMS; ++i) {
          UNROLL for (uint guess = 0; guess < 3; ++guess)
            below[guess][i] += keys[i] < (pixel_t)(medians[i] + (guess + 1) * step);
        }
      }
    }
  }
  const uint rank = (uint)((2 * anchor().z + 1) * (2 * anchor().y + 1) * (2 * anchor().x + 1) / 2);
  for (at_t i = 0; i < ITEMS; ++i)
    medians[i] += (pixel_t)((uint)((below[0][i] <= rank) + (below[1][i] <= rank) + (below[2][i] <= rank)) * step);
}

KERNEL bisect_medians(PARAMS) {
  BEGIN;
  const at_t run = (at_t)get_global_id(0), across = (extents().x + ITEMS - 1) / ITEMS;
  if (run >= runs()) return;
  const place_t first = place_at(run % across * ITEMS, run / across % extents().y, run / across / extents().y);
  const at_t count = ITEMS > 1 ? min(extents().x - first.x, (at_t)ITEMS) : 1;
  pixel_t medians[ITEMS];
  for (at_t i = 0; i < ITEMS; ++i) medians[i] = 0;
  for (uint left = 8 * sizeof(pixel_t); left > 0; left -= 2)
    refine(env, corner_of(env, first), count, left - 2, medians);
  for (at_t i = 0; i < count; ++i) out_store((ulong)offset_of(moved(first, i, 0, 0)), medians[i]);
}
