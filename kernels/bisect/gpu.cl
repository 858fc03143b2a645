// Searches for many values. A tile of them is near if the answers at its two ends are less than ROOM apart, as they are
// where the values are in order: it then searches that window in local memory. The other tiles search ROOM samples in
// local memory, then every 2^SPACING-th element in `samples`, which stay in the cache, and last one line of the range.
#include "bisect/steps.cl"

#define BATCH (GROUP * ITEMS)
#define BATCHES 2
#define TILE (BATCH * BATCHES)

// Whether some tile is not near. It follows the edges.
#define FAR (*(global uint*)(edges + 2 * tile_count(env)))

INLINE ulong tile_count(ENV) { return divide_up(size(), TILE); }
INLINE at_t sample_count(ENV) { return (at_t)(sorted_size() >> SPACING); }
INLINE bool is_near(const global at_t* edges) { return edges[0] <= edges[1] && edges[1] - edges[0] + 2 <= ROOM; }

// A work-item for each end of each tile.
KERNEL find_edges(PARAMS, global at_t* edges) {
  BEGIN;
  const ulong tile = get_global_id(0) / 2, end = get_global_id(0) % 2;
  if (tile < tile_count(env))
    edges[2 * tile + end] = (at_t)bisect_one(env, values_load(min((tile + end) * TILE, size()) - end));
  if (get_global_id(0) == 0) FAR = 0;
}

KERNEL take_samples(PARAMS, const global at_t* edges, global sorted_t* samples) {
  BEGIN;
  if (!FAR) return;
  _Pragma("unroll 4") for (ulong i = get_global_id(0); i < sample_count(env); i += get_global_size(0)) samples[i] =
      sorted_load(((i + 1) << SPACING) - 1);
}

// Past the end, a work-item repeats its first value, or else the last of all.
INLINE void load_batch(ENV, ulong first, values_t* values) {
  const ulong own = min(first + LID, size() - 1);
  UNROLL for (uint k = 0; k < ITEMS; ++k)
    values[k] = values_load(own + (k * GROUP < size() - own ? k * GROUP : 0));
}

// `held` is the window and, where the range has them, an element on either side. An answer beyond either of those shows
// a value that is out of order.
INLINE void search_window(ENV, ulong first, const values_t* values, at_t start, uint length,
                          const local sorted_t* held) {
  uint low[ITEMS] = {0};
  NARROW(uint, low, values, length + 1, true, held[at])
  UNROLL for (uint k = 0; k < ITEMS; ++k) {
    const bool strays = (low[k] == 0 && start > 0) || (low[k] == length && start + length < sorted_size());
    const ulong i = first + LID + k * GROUP;
    if (i < size()) out_store(i, strays ? bisect_one(env, values[k]) : start + low[k]);
  }
}

KERNEL search_near(PARAMS, global at_t* edges) {
  BEGIN;
  local sorted_t held[ROOM];
  if (GROUP_ID >= tile_count(env)) return;
  const global at_t* own = edges + 2 * (ulong)GROUP_ID;
  if (LID == 0 && !is_near(own)) atomic_or(&FAR, 1U);
  if (!is_near(own)) return;
  const at_t start = sub_sat(own[0], (at_t)1);
  const uint length = (uint)(min((ulong)own[1] + 1, sorted_size()) - start);
  values_t values[BATCHES][ITEMS];
  UNROLL for (uint b = 0; b < BATCHES; ++b)
    load_batch(env, (ulong)GROUP_ID * TILE + b * BATCH, values[b]);
  _Pragma("unroll 8") for (uint i = LID; i < length; i += GROUP) held[i] = sorted_load((ulong)start + i);
  sync_group();
  UNROLL for (uint b = 0; b < BATCHES; ++b)
    search_window(env, (ulong)GROUP_ID * TILE + b * BATCH, values[b], start, length, held);
}

// With powers of two, the probes of a step would all be in one bank.
#define TOP_SAMPLES (ROOM - 1)
#define SKEWED(i) ((i) + (i) / 32 + (i) / 1024)

KERNEL search_far(PARAMS, const global at_t* edges, const global sorted_t* samples) {
  BEGIN;
  local sorted_t top[SKEWED(ROOM)];
  if (!FAR) return;
  const at_t sampled = sample_count(env), n = (at_t)sorted_size();
  const uint gap = 8 * sizeof(at_t) - (uint)clz(sampled / TOP_SAMPLES), tops = (uint)(sampled >> gap);
  for (uint i = LID; i < tops; i += GROUP) top[SKEWED(i)] = samples[((at_t)(i + 1) << gap) - 1];
  sync_group();
  for (ulong batch = GROUP_ID; batch * BATCH + LID < size(); batch += GROUPS) {
    if (is_near(edges + batch / BATCHES * 2)) continue;
    values_t values[ITEMS];
    load_batch(env, batch * BATCH, values);
    at_t low[ITEMS] = {0};
    NARROW(at_t, low, values, tops + 1, true, top[SKEWED((uint)at)])
    UNROLL for (uint k = 0; k < ITEMS; ++k)
      low[k] <<= gap;
    NARROW(at_t, low, values, (at_t)1 << gap, at < sampled, samples[at])
    UNROLL for (uint k = 0; k < ITEMS; ++k)
      low[k] <<= SPACING;
    NARROW(at_t, low, values, 1 << SPACING, at < n, sorted_load(at))
    UNROLL for (uint k = 0; k < ITEMS; ++k) {
      if (batch * BATCH + LID + k * GROUP < size()) out_store(batch * BATCH + LID + k * GROUP, low[k]);
    }
  }
}
