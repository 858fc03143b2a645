// A work-item computes pieces of rows into private memory, which cannot alias the input, and then stores them.
// `pixel(p)` is the result at `p`, or in a weighted sum, which is BOXED, the input, at any position; `inner(p)` is the
// same where no border is met along x, which lets the compiler vectorise.
#include "stencil/place.cl"

#if BOXED
// Sums that stay in registers.
#define BLOCK (long)(sizeof(pixel_t) < 256 ? 256 / sizeof(pixel_t) : 1)

INLINE void weigh(ENV, place_t first, const bool is_block, pixel_t* results) {
  pixel_t sums[BLOCK];
  UNROLL for (long i = 0; i < (is_block ? BLOCK : 1); ++i)
    sums[i] = 0;
  ulong weight = 0;
  for (long z = 0; z < taps_z(); ++z) {
    for (long y = 0; y < taps_y(); ++y) {
      for (long x = 0; x < taps_x(); ++x) {
        const weights_t factor = weights_load(weight++);
        if (factor == 0) continue;  // Or a NaN that has no weight would spread.
        const place_t tap = moved(corner_of(env, first), x * CHANNELS, y, z);
        UNROLL for (long i = 0; i < (is_block ? BLOCK : 1); ++i)
          sums[i] += factor * (is_block ? inner(moved(tap, i, 0, 0)) : pixel(tap));
      }
    }
  }
  UNROLL for (long i = 0; i < (is_block ? BLOCK : 1); ++i)
    results[i] = sums[i];
}
#endif

INLINE void compute_piece(ENV, place_t first, long count, pixel_t* results) {
  long begin = clamp(margin_before() - first.x, 0L, count);
  long end = clamp(extents().x - margin_after() - first.x, begin, count);
#if BOXED
  if (end - begin < BLOCK) begin = end = count;
  // The last block steps back to fit.
  for (long i = begin; i < end; i += BLOCK) {
    const long at = min(i, end - BLOCK);
    weigh(env, moved(first, at, 0, 0), true, results + at);
  }
#else
  for (long i = begin; i < end; ++i) results[i] = inner(moved(first, i, 0, 0));
#endif
  for (long k = 0; k < count - (end - begin); ++k) {
    const long i = k < begin ? k : k + (end - begin);
#if BOXED
    weigh(env, moved(first, i, 0, 0), false, results + i);
#else
    results[i] = pixel(moved(first, i, 0, 0));
#endif
  }
}

KERNEL stencil(PARAMS) {
  BEGIN;
  const place_t size = extents();
  const long across = (size.x + PIECE - 1) / PIECE;
  const span_t span = span_of(GROUP_ID, (ulong)(across * size.y * size.z), GROUPS, 1);
  // Pieces go down before they go across, so that the rows they share are still in the cache.
  for (long index = (long)span.begin; index < (long)span.end; ++index) {
    const place_t first = place_at(index / size.y % across * PIECE, index % size.y, index / size.y / across);
    const long count = min(size.x - first.x, (long)PIECE);
    pixel_t results[PIECE];
    compute_piece(env, first, count, results);
    for (long i = 0; i < count; ++i) out_store((ulong)offset_of(moved(first, i, 0, 0)), results[i]);
  }
}
