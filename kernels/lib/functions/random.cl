// Philox 4x32-10 (Salmon et al., "Parallel random numbers: as easy as 1, 2, 3") and what is drawn from it.
//
// Every device must give the same bits. So this file uses only what OpenCL rounds correctly, and no inexact product
// feeds a sum except through fma(), which leaves a compiler nothing to contract.

VL_INLINE uint4 vl_random_philox(uint4 counter, ulong seed) {
  uint a = counter.x, b = counter.y, c = counter.z, d = counter.w;
  uint key_low = (uint)seed, key_high = (uint)(seed >> 32);
  VL_UNROLL for (uint pass = 0; pass < 10; ++pass) {
    const ulong first = (ulong)a * 0xD2511F53U;
    const ulong second = (ulong)c * 0xCD9E8D57U;
    a = (uint)(second >> 32) ^ b ^ key_low;
    b = (uint)second;
    c = (uint)(first >> 32) ^ d ^ key_high;
    d = (uint)first;
    key_low += 0x9E3779B9U;
    key_high += 0xBB67AE85U;
  }
  return (uint4)(a, b, c, d);
}

// The engine's stream is attempt 0 of each block. A draw that is rejected tries again without taking another's block.
VL_INLINE uint4 vl_random_block(ulong seed, ulong block, uint attempt) {
  return vl_random_philox((uint4)((uint)block, (uint)(block >> 32), attempt, 0U), seed);
}

VL_INLINE uint vl_random_word(ulong seed, ulong position) {
  const uint4 bits = vl_random_block(seed, position / 4, 0);
  return position & 2 ? (position & 1 ? bits.w : bits.z) : (position & 1 ? bits.y : bits.x);
}

VL_INLINE ulong vl_random_low_half(ulong seed, ulong block, uint attempt) {
  const uint4 bits = vl_random_block(seed, block, attempt);
  return upsample(bits.y, bits.x);
}

VL_INLINE ulong vl_random_high_half(ulong seed, ulong block) {
  const uint4 bits = vl_random_block(seed, block, 0);
  return upsample(bits.w, bits.z);
}

// Lemire's method. `values` is 0 for 2^64, and `rejected` is 2^64 modulo it.
VL_INLINE ulong vl_random_below(ulong seed, ulong block, ulong values, ulong rejected) {
  ulong bits;
  uint attempt = 0;
  do bits = vl_random_low_half(seed, block, attempt++);
  while (bits * values < rejected);
  return values ? mul_hi(bits, values) : bits;
}

// In [0, 1).
VL_INLINE float vl_random_unit_float(ulong seed, ulong block) {
  return (float)(int)(vl_random_block(seed, block, 0).x >> 8) * 0x1p-24f;
}

// Of a normal number. With x = 2^e * m and m near 1, a polynomial gives log(m) / (m - 1).
VL_INLINE float vl_random_log_float(float x) {
  const uint shifted = as_uint(x) + (0x3F800000U - 0x3F3504F3U);
  const float t = as_float((shifted & 0x007FFFFFU) + 0x3F3504F3U) - 1.0f;
  float sum = fma(0.0853331308f, t, -0.142692582f);
  sum = fma(sum, t, 0.149774013f);
  sum = fma(sum, t, -0.165779929f);
  sum = fma(sum, t, 0.199559334f);
  sum = fma(sum, t, -0.250013522f);
  sum = fma(sum, t, 0.333341933f);
  sum = fma(sum, t, -0.499999964f);
  sum = fma(sum, t, 1.0f);
  return fma((float)((int)(shifted >> 23) - 127), 0.693147181f, sum * t);
}

// Newton's iteration for the inverse root, which needs no division, from a guess that halves the exponent.
VL_INLINE float vl_random_sqrt_float(float x) {
  float inverse = as_float(0x5F400000U - (as_uint(fabs(x)) >> 1));
  VL_UNROLL for (uint pass = 0; pass < 4; ++pass) inverse *= fma(x * inverse, -0.5f * inverse, 1.5f);
  return x * inverse;
}

// sin(x * pi / 2) for x in [-1, 1].
VL_INLINE float vl_random_sine_float(float x) {
  const float square = x * x;
  float sum = fma(0.000151671704f, square, -0.00467414384f);
  sum = fma(sum, square, 0.0796899183f);
  sum = fma(sum, square, -0.64596376f);
  return fma(sum, square, 1.57079632f) * x;
}

// Box and Muller's transform. The radius gets 64 bits, so that the tails reach 9.4 deviations.
VL_INLINE float vl_random_normal_float(ulong seed, ulong block) {
  const uint4 bits = vl_random_block(seed, block, 0);
  const float unit = fma((float)bits.y, 0x1p-32f, (float)(bits.x | 1U) * 0x1p-64f);
  return vl_random_sqrt_float(-2.0f * vl_random_log_float(unit)) *
         vl_random_sine_float((float)as_int(bits.w | 1U) * 0x1p-31f);
}

#ifdef cl_khr_fp64
// For double, OpenCL also rounds division and square roots correctly, so plain series do.

VL_INLINE double vl_random_unit_double(ulong seed, ulong block) {
  return (double)(long)(vl_random_low_half(seed, block, 0) >> 11) * 0x1p-53;
}

VL_INLINE double vl_random_log_double(double x) {
  const ulong shifted = as_ulong(x) + (0x3FF0000000000000UL - 0x3FE6A09E667F3BCDUL);
  const double m = as_double((shifted & 0x000FFFFFFFFFFFFFUL) + 0x3FE6A09E667F3BCDUL);
  const double ratio = (m - 1.0) / (m + 1.0);
  double sum = 0.0;
  VL_UNROLL for (int power = 21; power > 0; power -= 2) sum = fma(sum, ratio * ratio, 2.0 / power);
  return fma((double)((int)(shifted >> 52) - 1023), 0.6931471805599453, sum * ratio);
}

VL_INLINE double vl_random_sine_double(double x) {
  const double angle = x * 1.5707963267948966;
  double sum = 1.0;
  VL_UNROLL for (int power = 21; power > 1; power -= 2) {
    sum = fma(sum, angle * angle * (-1.0 / (power * (power - 1))), 1.0);
  }
  return sum * angle;
}

VL_INLINE double vl_random_normal_double(ulong seed, ulong block) {
  const double unit = (double)(vl_random_low_half(seed, block, 0) | 1UL) * 0x1p-64;
  return sqrt(-2.0 * vl_random_log_double(unit)) *
         vl_random_sine_double((double)as_long(vl_random_high_half(seed, block) | 1UL) * 0x1p-63);
}
#endif
