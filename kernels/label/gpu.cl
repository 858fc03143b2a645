// Writes the regions' numbers. A work-item has RUN neighbouring pixels.
#include "label/forest.cl"

KERNEL write_labels(PARAMS, const global word_t* words, const global uint* parents) {
  BEGIN;
  if (get_global_id(0) * RUN >= pixel_count()) return;
  const uint first = (uint)get_global_id(0) * RUN;
  const word_t word = words[first / WORD];
  uint labels[RUN];
  UNROLL for (uint i = 0; i < RUN; ++i) {
    const uint bit = first % WORD + i;
    labels[i] = word.set >> bit & 1 ? parents[first / WORD * slots() + segments_through(word, bit) - 1] : NUMBERED;
  }
  // The trees are flat, so an entry is a number or a root.
  UNROLL for (uint i = 0; i < RUN; ++i)
    labels[i] = (labels[i] & NUMBERED ? labels[i] : parents[labels[i]]) & ~NUMBERED;
  if (pixel_count() - first >= RUN) {
    out_store_run(first, labels);
    return;
  }
  UNROLL for (uint i = 0; i + 1 < RUN; ++i) {
    if (first + i < pixel_count()) out_store(first + i, labels[i]);
  }
}
