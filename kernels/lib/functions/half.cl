// `vl::half`, with no extension. It is a struct so that arithmetic on its bits cannot compile.
typedef struct {
  ushort bits;
} vl_half;

VL_INLINE vl_half vl_half_with_bits(ushort bits) {
  const vl_half made = {bits};
  return made;
}

#if defined(__x86_64__) || defined(__aarch64__)

// A CPU's compiler vectorises plain arithmetic, as it does not the built-in conversions. No subnormal `float` comes up.
VL_INLINE float vl_half_to_float(vl_half value) {
  const uint size = value.bits & 0x7fffU;
  const uint normal = (size << 13) + (size < 0x7c00U ? 112U << 23 : 224U << 23);
  return as_float((value.bits & 0x8000U) << 16 | (size < 0x400U ? as_uint((float)(int)size * 0x1p-24f) : normal));
}

VL_INLINE vl_half vl_float_to_half(float value) {
  const uint size = as_uint(value) & 0x7fffffffU;
  // Next to 1/2, the last bit of a `float` is worth as much as that of a subnormal half.
  const uint subnormal = as_uint(as_float(size) + 0.5f) - as_uint(0.5f);
  const uint normal = (size - (112U << 23) + 0xfffU + (size >> 13 & 1)) >> 13;
  const uint number = size < as_uint(0x1p-14f) ? subnormal : normal < 0x7c00U ? normal : 0x7c00U;
  return vl_half_with_bits((ushort)((as_uint(value) >> 16 & 0x8000U) | (size > 0x7f800000U ? 0x7e00U : number)));
}

#else

VL_INLINE float vl_half_to_float(vl_half value) { return vload_half(0, (const half*)&value.bits); }

VL_INLINE vl_half vl_float_to_half(float value) {
  ushort bits;
  vstore_half_rte(value, 0, (half*)&bits);
  return vl_half_with_bits(bits);
}

#endif

#ifdef cl_khr_fp64
// An inexact `float` is moved to the neighbour whose last bit is set, which is no tie between two halves.
VL_INLINE vl_half vl_double_to_half(double value) {
  const float nearest = (float)value;
  const double excess = fabs(value) - fabs((double)nearest);
  const int bits = as_int(nearest);
  return vl_float_to_half(as_float(bits & 1 ? bits : bits + (excess > 0) - (excess < 0)));
}
#endif
