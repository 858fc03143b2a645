// For a function that samples an image. Neighbouring work-items have a patch of the output, whose positions are rows of
// `width()`, so that they read few lines of memory whatever the angle.
#include "lib/base.cl"

#define PATCH 16
#define LAYERS (GROUP / ACROSS)
#define ITEMS (DOWN / LAYERS)

KERNEL map_blocks(PARAMS) {
  BEGIN;
  const uint blocks = (uint)divide_up(width(), ACROSS);
  const ulong x = GROUP_ID % blocks * ACROSS + LID / (PATCH * LAYERS) * PATCH + LID % PATCH;
  const ulong first = ((ulong)(GROUP_ID / blocks) * DOWN + LID / PATCH % LAYERS) * width() + x;
  const ulong step = LAYERS * width();
  if (x >= width()) return;
  if (first + (ITEMS - 1) * step >= size()) {
    for (ulong i = first; i < size(); i += step) out_store(i, in_load(i));
    return;
  }
  in_t items[ITEMS];
  UNROLL for (uint k = 0; k < ITEMS; ++k)
    items[k] = in_load(first + k * step);
  UNROLL for (uint k = 0; k < ITEMS; ++k)
    out_store(first + k * step, items[k]);
}
