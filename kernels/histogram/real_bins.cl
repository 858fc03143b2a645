// Even bins between real bounds. Edge k is `lower + k * (upper - lower) / bins` in `wide_t`, rounded to `edge_t`. A
// sample's bin is estimated in `real_t`, and edges are only worked out where rounding could have misled that.

typedef struct {
  wide_t shrink, lower, upper;
  edge_t first, last;
  real_t slope, slack;
} scale_t;

// Wide bounds are shrunk by a power of two, so that nothing overflows.
INLINE scale_t make_scale(ENV) {
  const wide_t shrink = (wide_t)upper() - (wide_t)lower() > 0x1p60f ? 0x1p-66f : 1.0f;
  scale_t scale = {shrink, (wide_t)lower() * shrink, (wide_t)upper() * shrink, (edge_t)lower(), (edge_t)upper(), 0, 0};
  const wide_t width = scale.upper - scale.lower;
  const wide_t rounding = sizeof(real_t) == 4 || sizeof(edge_t) == 4 ? 0x1p-21f : 0x1p-50f;
  const wide_t smallest = sizeof(real_t) == 4 || sizeof(edge_t) == 4 ? FLT_MIN : 0;
  scale.slope = (real_t)((wide_t)bins() / width);
  scale.slack =
      (real_t)(((fabs(scale.lower) + fabs(scale.upper) + width) * rounding + smallest) / width * (wide_t)bins());
  if (!isfinite(width)) scale.last = scale.first;
  return scale;
}

INLINE edge_t edge_of(ENV, scale_t scale, ulong bin) {
#pragma OPENCL FP_CONTRACT OFF
  const wide_t k = (wide_t)bin, n = (wide_t)bins(), width = scale.upper - scale.lower;
#if HAS_DOUBLE
  return (edge_t)((scale.lower + k * width / n) / scale.shrink);
#else
  // Each step's rounding error is carried beside it, which is nearly as precise as a double.
  const float taken = scale.upper - width, width_error = (scale.upper - (width + taken)) + (taken - scale.lower);
  const float product = k * width, product_error = fma(k, width, -product) + k * width_error;
  const float step = product / n, step_error = (fma(-step, n, product) + product_error) / n;
  const float sum = scale.lower + step, added = sum - scale.lower;
  return (sum + ((scale.lower - (sum - added)) + (step - added) + step_error)) / scale.shrink;
#endif
}

INLINE ulong bin_of(ENV, scale_t scale, sample_t sample) {
  if (!((edge_t)sample >= scale.first && (edge_t)sample < scale.last)) return bins();
  const real_t place = ((real_t)sample * (real_t)scale.shrink - (real_t)scale.lower) * scale.slope;
  const real_t before = place - scale.slack, after = place + scale.slack;
  ulong low = before > 0 && isfinite(before) ? min((ulong)before, bins() - 1) : 0;
  ulong high = after >= 0 && after < (real_t)bins() ? min((ulong)after, bins() - 1) : bins() - 1;
  while (low < high) {
    const ulong middle = high - (high - low) / 2;
    if ((edge_t)sample >= edge_of(env, scale, middle)) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return low;
}
