// Shares out an expansion evenly, however its counts lie. Rows come in tiles, and `ends` has the number of outputs up
// to the end of each. Each row is one step of a path, and so is each output; a tile's rows come before its outputs.
#include "lib/base.cl"

// Sums stop here.
#define MOST ((ulong)LONG_MAX)

INLINE ulong add_counts(ulong left, ulong right) { return min(left + right, MOST); }
INLINE ulong tile_count(ENV) { return divide_up(size(), tile_rows()); }
INLINE ulong outputs_before(ENV, ulong tile) { return tile ? ends_load(tile - 1) : 0; }

// The first tile whose steps do not all come before `step`.
INLINE ulong tile_at(ENV, ulong step) {
  ulong tile = 0;
  for (ulong most = tile_count(env); tile < most;) {
    const ulong middle = (tile + most) / 2;
    const bool passed = (middle + 1) * tile_rows() + ends_load(middle) <= step;
    tile = passed ? middle + 1 : tile;
    most = passed ? most : middle;
  }
  return tile;
}

// Stores the total, and gives the group's steps. It has none if the outputs do not all fit.
INLINE span_t own_steps(ENV) {
  const ulong outputs = outputs_before(env, tile_count(env)), total = add_counts(start(), outputs);
  if (get_global_id(0) == 0) total_store(0, total);
  return span_of(GROUP_ID, total <= room() && outputs > 0 ? tile_count(env) * tile_rows() + outputs : 0, GROUPS, 256);
}

INLINE bool is_reached(ENV, span_t steps, ulong tile) {
  return steps.begin < steps.end && tile < tile_count(env) &&
         tile * tile_rows() + outputs_before(env, tile) < steps.end;
}

// Which of a tile's outputs are among the steps.
INLINE span_t outputs_among(ENV, span_t steps, ulong tile) {
  const ulong before = outputs_before(env, tile), first = (tile + 1) * tile_rows() + before;
  const span_t outputs = {sub_sat(steps.begin, first), min(sub_sat(steps.end, first), ends_load(tile) - before)};
  return outputs;
}
