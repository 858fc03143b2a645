// A group sums up a tile's counts in local memory, where each output then searches for its row. ITEMS is odd.
#include "expand/path.cl"

typedef ulong acc_t;
#define combine add_counts
#include "lib/group.cl"

#define TILE (GROUP * ITEMS)
// Searches that a work-item keeps in step.
#define WAYS 4

// Neighbours get neighbouring rows. Those past the end count for nothing.
INLINE void load_counts(ENV, ulong tile, ulong* counts) {
  const uint valid = valid_count(tile * TILE, size(), TILE);
  UNROLL for (uint k = 0; k < ITEMS; ++k)
    counts[k] = k * GROUP + LID < valid ? counts_load(tile * TILE + LID + k * GROUP) : 0;
}

KERNEL sum_tiles(PARAMS, global ulong* sums, VL_UNUSED ulong tiles) {
  BEGIN;
  local acc_t partials[GROUP_ROOM];
  ulong counts[ITEMS], sum = 0;
  load_counts(env, GROUP_ID, counts);
  UNROLL for (uint k = 0; k < ITEMS; ++k)
    sum = add_counts(sum, counts[k]);
  sum = group_scan(env, sum, GROUP, partials).total;
  if (LID == 0) sums[GROUP_ID] = sum;
}

// Leaves in `starts` the number of the tile's outputs before each row.
INLINE void find_starts(ENV, ulong tile, local at_t* starts, local acc_t* partials) {
  ulong counts[ITEMS];
  load_counts(env, tile, counts);
  UNROLL for (uint k = 0; k < ITEMS; ++k)
    starts[k * GROUP + LID] = (at_t)counts[k];
  sync_group();
  at_t before[ITEMS], sum = 0;
  UNROLL for (uint k = 0; k < ITEMS; ++k) {
    before[k] = sum;
    sum += starts[LID * ITEMS + k];
  }
  const at_t earlier = (at_t)group_scan(env, sum, GROUP, partials).before;
  UNROLL for (uint k = 0; k < ITEMS; ++k)
    starts[LID * ITEMS + k] = before[k] + (LID ? earlier : 0);
  sync_group();
}

KERNEL expand(PARAMS) {
  BEGIN;
  local at_t starts[TILE];
  local acc_t partials[GROUP_ROOM];
  const span_t steps = own_steps(env);
  for (ulong tile = tile_at(env, steps.begin); is_reached(env, steps, tile); ++tile) {
    const span_t outputs = outputs_among(env, steps, tile);
    const ulong first = start() + outputs_before(env, tile);
    find_starts(env, tile, starts, partials);
    for (at_t at = (at_t)outputs.begin + LID; at < (at_t)outputs.end; at += WAYS * GROUP) {
      uint rows[WAYS] = {0};
      UNROLL for (uint left = TILE; left > 1; left -= left / 2) {
        UNROLL for (uint k = 0; k < WAYS; ++k)
          rows[k] += starts[rows[k] + left / 2] <= at + k * GROUP ? left / 2 : 0;
      }
      UNROLL for (uint k = 0; k < WAYS; ++k) {
        const at_t own = at + k * GROUP;
        if (own < (at_t)outputs.end) out_store(first + own, make(tile * TILE + rows[k], own - starts[rows[k]]));
      }
    }
    sync_group();
  }
}
