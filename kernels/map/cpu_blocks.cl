// For a function that samples an image. The output's positions are rows of `width()`, and a work-item takes them in
// blocks, whose sources stay in the cache whatever the angle.
#include "lib/base.cl"

// A block's first rows lie so far apart that they share no source. Their cache misses then come together, and overlap.
#define APART 8

INLINE void map_piece(ENV, ulong first, ulong count) {
  // Private memory cannot alias the input, so this loop can be vectorised.
  in_t items[ACROSS];
  for (ulong i = 0; i < count; ++i) items[i] = in_load(first + i);
  for (ulong i = 0; i < count; ++i) out_store(first + i, items[i]);
}

KERNEL map_blocks(PARAMS) {
  BEGIN;
  const ulong across = divide_up(width(), ACROSS), step = DOWN * width();
  const span_t span = span_of(GROUP_ID, divide_up(size(), step) * across, GROUPS, 1);
  for (ulong block = span.begin; block < span.end; ++block) {
    const ulong left = block % across * ACROSS, corner = block / across * step + left;
    const ulong end = min(corner + step, size());
    for (ulong row = 0; row < APART; ++row) {
      for (ulong first = corner + row * width(); first < end; first += APART * width())
        map_piece(env, first, min(min(width() - left, size() - first), (ulong)ACROSS));
    }
  }
}
