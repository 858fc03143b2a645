// Each work-item counts a span in `pitch` words of its own, and adds its counts to the totals.
#include "histogram/bins.cl"

#define BLOCK 64

// Each slot has 2^`spread` copies, so that equal samples in a row do not wait for one another's stores.
KERNEL count_privately(PARAMS, uint spread, global uint* scratch, ulong pitch) {
  BEGIN;
  const span_t span = span_of(GROUP_ID, size(), GROUPS, BLOCK);
  if (span.begin == span.end) return;
  global uint* const counts = scratch + GROUP_ID * pitch;
  const scale_t scale = make_scale(env);
  const uint copies = 1U << spread;
  for (uint i = 0; i < SLOTS << spread; ++i) counts[i] = 0;

  ulong first = span.begin;
  for (; first + BLOCK <= span.end; first += BLOCK) {
    // Apart from the counting, this loop is vectorised.
    uint words[BLOCK];
    for (uint k = 0; k < BLOCK; ++k) words[k] = (slot_of(scale, in_load(first + k)) << spread) + (k & (copies - 1));
    for (uint k = 0; k < BLOCK; ++k) ++counts[words[k]];
  }
  for (; first < span.end; ++first) ++counts[slot_of(scale, in_load(first)) << spread];

  for (uint slot = 0; slot < SLOTS; ++slot) {
    uint sum = 0;
    for (uint copy = 0; copy < copies; ++copy) sum += counts[(slot << spread) + copy];
    add_to_bin(env, bin_of_slot(scale, slot), sum);
  }
}
