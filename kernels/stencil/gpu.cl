// A work-item computes ITEMS pixels in a column, along y or z, so that most of what they read is loaded once; its
// neighbours' loads meet in the cache. `pixel(p)` is the result at `p`, or in a weighted sum, which is BOXED, the
// input, at any position; `inner(p)` is the same where no border is met along x.
#include "stencil/place.cl"

#define LANES (GROUP < 64 ? GROUP : 64)
#define LAYERS (GROUP / LANES)

INLINE place_t further(place_t from, at_t steps) { return moved(from, 0, ALONG_Z ? 0 : steps, ALONG_Z ? steps : 0); }

#if !BOXED || FIXED
// Unrolled loads that meet no border share their addresses but for a constant. A whole group takes the same way.
INLINE bool is_inner_group(ENV, place_t first) {
  const at_t left = first.x - (at_t)(LID % LANES);
  return left >= margin_before() && left + LANES + margin_after() <= extents().x;
}
#endif

#if BOXED
#if FIXED
#define TAPS UNROLL
#else
#define TAPS _Pragma("unroll 4")
#define inner pixel
#endif

// A window of the column slides past the weights.
INLINE void weigh_column(ENV, place_t first, at_t weight, const bool is_inner, pixel_t* sums) {
  const at_t taps = ALONG_Z ? taps_z() : taps_y(), gap = ALONG_Z ? taps_y() * taps_x() : taps_x();
  pixel_t window[ITEMS];
  UNROLL for (at_t i = 1; i < ITEMS; ++i)
    window[i] = is_inner ? inner(further(first, i - 1)) : pixel(further(first, i - 1));
  TAPS for (at_t k = 0; k < taps; ++k) {
    UNROLL for (at_t i = 1; i < ITEMS; ++i)
      window[i - 1] = window[i];
    const place_t next = further(first, k + ITEMS - 1);
    window[ITEMS - 1] = is_inner ? inner(next) : pixel(next);
    const weights_t factor = weights_load((ulong)(weight + k * gap));
    if (factor == 0) continue;  // Or a NaN that has no weight would spread.
    UNROLL for (at_t i = 0; i < ITEMS; ++i)
      sums[i] += factor * window[i];
  }
}

INLINE void weigh_columns(ENV, place_t first, const bool is_inner, pixel_t* sums) {
  UNROLL for (at_t i = 0; i < ITEMS; ++i)
    sums[i] = 0;
  for (at_t layer = 0; layer < (ALONG_Z ? taps_y() : taps_z()); ++layer) {
    const place_t corner = moved(corner_of(env, first), 0, ALONG_Z ? layer : 0, ALONG_Z ? 0 : layer);
    const at_t weight = layer * taps_x() * (ALONG_Z ? 1 : taps_y());
#if FIXED
    UNROLL
#endif
    for (at_t x = 0; x < taps_x(); ++x)
      weigh_column(env, moved(corner, x * CHANNELS, 0, 0), weight + x, is_inner, sums);
  }
}

INLINE void compute_column(ENV, place_t first, __attribute__((unused)) at_t valid, pixel_t* results) {
#if FIXED
  if (is_inner_group(env, first)) {
    weigh_columns(env, first, true, results);
    return;
  }
#endif
  weigh_columns(env, first, false, results);
}

#else

// The user's function only sees positions inside the image.
INLINE void compute_column(ENV, place_t first, at_t valid, pixel_t* results) {
  if (valid >= ITEMS && is_inner_group(env, first)) {
    UNROLL for (at_t i = 0; i < ITEMS; ++i)
      results[i] = inner(further(first, i));
    return;
  }
  if (valid >= ITEMS) {
    UNROLL for (at_t i = 0; i < ITEMS; ++i)
      results[i] = pixel(further(first, i));
    return;
  }
  _Pragma("unroll 1") for (at_t k = 0; k < valid; ++k) {
    const pixel_t value = pixel(further(first, k));
    UNROLL for (at_t i = 0; i < ITEMS; ++i) {
      if (i >= k) results[i] = value;
    }
  }
}
#endif

KERNEL stencil(PARAMS) {
  BEGIN;
  const place_t size = extents();
  const at_t rows = ALONG_Z ? LAYERS : LAYERS * ITEMS, id = (at_t)LID;
  const uint across = (uint)((size.x + LANES - 1) / LANES), down = (uint)((size.y + rows - 1) / rows);
  const place_t first = place_at((at_t)(GROUP_ID % across) * LANES + id % LANES,
                                 (at_t)(GROUP_ID / across % down) * rows + id / LANES * (ALONG_Z ? 1 : ITEMS),
                                 (at_t)(GROUP_ID / across / down) * (ALONG_Z ? ITEMS : 1));
  if (first.x >= size.x || first.y >= size.y) return;
  const at_t valid = ALONG_Z ? size.z - first.z : size.y - first.y;
  pixel_t results[ITEMS];
  compute_column(env, first, valid, results);
  UNROLL for (at_t i = 0; i < ITEMS; ++i) {
    if (i < valid) out_store((ulong)offset_of(further(first, i)), results[i]);
  }
}
