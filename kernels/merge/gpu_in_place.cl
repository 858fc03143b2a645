// The last step of merge/in_place.cl: each group merges a tile by way of local memory.
#include "lib/merge_tile.cl"
#include "merge/in_place.cl"

KERNEL merge_rings(PARAMS, ulong period, const global ulong* pivots) {
  BEGIN;
  DECLARE_TILE;
  const ring_t ring = ring_of_group(env, period, pivots);
  if (ring.size == 0) return;
  STAGE_ELEMENTS(ring.size, ring_load(env, ring, p))
  sync_group_globally();
  merge_and_store(env, tile, piece_at(0, ring.from_first), piece_at(ring.from_first, ring.size - ring.from_first),
                  ring.start);
}
