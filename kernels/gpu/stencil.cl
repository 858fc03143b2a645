// A work-item computes ITEMS pixels in a column, along y or z, so that most of what they read is loaded once; its
// neighbours' loads meet in the cache. `pixel(p)` is the result at `p`, or with WEIGHTED the input, at any position.
#include "lib/base.cl"

#define LANES (GROUP < 64 ? GROUP : 64)
#define LAYERS (GROUP / LANES)
#define COLUMN(k) (ALONG_Z ? (place_t)(0, 0, k, 0) : (place_t)(0, k, 0, 0))

#if WEIGHTED
#if FIXED
#define TAPS UNROLL
#else
#define TAPS _Pragma("unroll 4")
#endif

// A window of the column slides past the weights.
INLINE void weigh_column(ENV, place_t first, ulong weight, pixel_t* sums) {
  const at_t taps = ALONG_Z ? taps_z() : taps_y(), gap = ALONG_Z ? taps_y() * taps_x() : taps_x();
  pixel_t window[ITEMS];
  UNROLL for (uint i = 1; i < ITEMS; ++i)
    window[i] = pixel(first + COLUMN(i - 1));
  TAPS for (at_t k = 0; k < taps; ++k) {
    UNROLL for (uint i = 1; i < ITEMS; ++i)
      window[i - 1] = window[i];
    window[ITEMS - 1] = pixel(first + COLUMN(k + ITEMS - 1));
    const weights_t factor = weights_load(weight + k * gap);
    UNROLL for (uint i = 0; i < ITEMS; ++i)
      sums[i] += factor * window[i];
  }
}

INLINE void compute_column(ENV, place_t first, __attribute__((unused)) at_t valid, pixel_t* results) {
  UNROLL for (uint i = 0; i < ITEMS; ++i)
    results[i] = 0;
  for (at_t layer = 0; layer < (ALONG_Z ? taps_y() : taps_z()); ++layer) {
    const place_t corner = first - anchor() + (ALONG_Z ? (place_t)(0, layer, 0, 0) : (place_t)(0, 0, layer, 0));
    const at_t weight = layer * taps_x() * (ALONG_Z ? 1 : taps_y());
#if FIXED
    UNROLL
#endif
    for (at_t x = 0; x < taps_x(); ++x)
      weigh_column(env, corner + (place_t)(x, 0, 0, 0), weight + x, results);
  }
}

#else

// The user's function only sees positions inside the image.
INLINE void compute_column(ENV, place_t first, at_t valid, pixel_t* results) {
  if (valid >= ITEMS) {
    UNROLL for (uint i = 0; i < ITEMS; ++i)
      results[i] = pixel(first + COLUMN(i));
    return;
  }
  _Pragma("unroll 1") for (at_t k = 0; k < valid; ++k) {
    const pixel_t value = pixel(first + COLUMN(k));
    UNROLL for (uint i = 0; i < ITEMS; ++i) {
      if ((at_t)i >= k) results[i] = value;
    }
  }
}
#endif

KERNEL stencil(PARAMS) {
  BEGIN;
  const place_t size = extents();
  const uint across = (uint)((size.x + LANES - 1) / LANES), rows = ALONG_Z ? LAYERS : LAYERS * ITEMS;
  const uint down = (uint)((size.y + rows - 1) / rows);
  const place_t first = (place_t)((at_t)(GROUP_ID % across) * LANES + LID % LANES,
                                  (at_t)(GROUP_ID / across % down) * rows + LID / LANES * (ALONG_Z ? 1 : ITEMS),
                                  (at_t)(GROUP_ID / across / down) * (ALONG_Z ? ITEMS : 1), 0);
  if (first.x >= size.x || first.y >= size.y) return;
  const at_t valid = ALONG_Z ? size.z - first.z : size.y - first.y;
  pixel_t results[ITEMS];
  compute_column(env, first, valid, results);
  UNROLL for (uint i = 0; i < ITEMS; ++i) {
    if ((at_t)i < valid) out_store(offset_of(first + COLUMN(i)), results[i]);
  }
}
