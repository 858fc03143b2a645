// Finds the bin of a sample of `in`, and adds to `totals`, an array of 32- or 64-bit integers.
#include "lib/base.cl"

// Compares integers by value, whatever their types.
#define IS_NEGATIVE(a) ((a) < 1 && (a) != 0)
#define IS_BELOW(a, b) (IS_NEGATIVE(a) != IS_NEGATIVE(b) ? IS_NEGATIVE(a) : (ulong)(a) < (ulong)(b))

// Each way of binning has what it works out once, `scale_t`, and gives `bins()` for a sample that has no bin.
#if HAS_EDGES

typedef ulong scale_t;

INLINE scale_t make_scale(ENV) { return bins() + 1; }

INLINE bool reaches(sample_t sample, edges_t edge) {
#if REAL
  return (real_t)sample >= (real_t)edge;
#else
  return !IS_BELOW(sample, edge);
#endif
}

INLINE ulong bin_of(ENV, scale_t edges, sample_t sample) {
  if (edges == 1 || !reaches(sample, edges_load(0))) return bins();
  ulong bin = 0;
  for (ulong left = edges; left > 1; left -= left / 2)
    bin += reaches(sample, edges_load(bin + left / 2)) ? left / 2 : 0;
  return bin;
}

#elif REAL

#include "histogram/real_bins.cl"

#else

// The number of bins for each unit of width, in fixed point with 64 bits on either side.
typedef struct {
  ulong width, whole, fraction;
} scale_t;

INLINE scale_t make_scale(ENV) {
  scale_t scale = {(ulong)upper() - (ulong)lower(), 0, 0};
  const bool overflows = IS_NEGATIVE(lower()) && !IS_NEGATIVE(upper()) && scale.width <= (ulong)upper();
  if (!IS_BELOW(lower(), upper()) || overflows) scale.width = 0;
  if (scale.width == 0) return scale;
  scale.whole = bins() / scale.width;
  ulong rest = bins() % scale.width;
#if NARROW
  // Rounded up, which is exact for every distance below 2^32.
  scale.fraction = ((rest << 32) / scale.width << 32) + ((rest << 32) % scale.width << 32) / scale.width + 1;
#else
  for (uint bit = 0; bit < 64; ++bit) {
    const bool fits = rest >= scale.width - rest;
    rest += fits ? rest - scale.width : rest;
    scale.fraction = 2 * scale.fraction + fits;
  }
#endif
  return scale;
}

INLINE ulong bin_of(ENV, scale_t scale, sample_t sample) {
  const ulong distance = (ulong)sample - (ulong)lower();
#if NARROW
  const ulong low = (uint)distance;
  const uint part = (uint)((low * (scale.fraction >> 32) + (low * (uint)scale.fraction >> 32)) >> 32);
  return distance < scale.width ? (uint)distance * (uint)scale.whole + part : (uint)bins();
#else
  if (distance >= scale.width || IS_BELOW(sample, lower()) || !IS_BELOW(sample, upper())) return bins();
  // The estimate is at most one short: compare the products in 128 bits.
  const ulong next = distance * scale.whole + mul_hi(distance, scale.fraction) + 1;
  const ulong edge = mul_hi(next, scale.width), place = mul_hi(distance, bins());
  return next - (edge != place ? edge > place : next * scale.width > distance * bins());
#endif
}

#endif

#if FILTERED
INLINE ulong bin_of_item(ENV, scale_t scale, in_t item) {
  return item.second ? bin_of(env, scale, item.first) : bins();
}
#else
#define bin_of_item bin_of
#endif

// Samples are first counted in slots: one for each bin and one for the rest, or else one for each value of a byte.
#if BY_VALUE
#define SLOTS 256U
#define slot_of(scale, sample) ((uint)(uchar)(sample))
#define bin_of_slot(scale, slot) bin_of(env, scale, (sample_t)(slot))
#else
#define SLOTS ((uint)bins() + 1)
#define slot_of(scale, sample) ((uint)bin_of_item(env, scale, sample))
#define bin_of_slot(scale, slot) (slot)
#endif

// 64-bit atomics are optional, so a carry is added by itself.
INLINE void add_to_bin(ENV, ulong bin, uint amount) {
  if (bin >= bins() || amount == 0) return;
  volatile global uint* const words = (volatile global uint*)(totals_data() + bin);
#ifdef __ENDIAN_LITTLE__
  const uint low = 0;
#else
  const uint low = sizeof(totals_t) == 8;
#endif
  const uint before = atomic_add(words + low, amount);
  if (sizeof(totals_t) == 8 && before > ~amount) atomic_inc(words + 1 - low);
}
