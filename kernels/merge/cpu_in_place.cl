// The last step of merge/in_place.cl: each work-item merges a tile by way of private memory.
#define FIRST(i) runs.held[i]
#define SECOND(j) runs.held[j]
#define BLOCK TILE
#include "lib/merge_serial.cl"
#include "merge/in_place.cl"

KERNEL merge_rings(PARAMS, ulong period, const global ulong* pivots) {
  BEGIN;
  const ring_t ring = ring_of_group(env, period, pivots);
  value_t held[TILE];
  for (uint p = 0; p < ring.size; ++p) held[p] = ring_load(env, ring, p);
  const runs_t runs = {held, 0, ring.from_first, ring.from_first, ring.size, ring.start};
  merge_serially(env, runs, 0, ring.size);
}
