// What generated code relies on. It comes before the user's OpenCL C, so every name starts with vl_ or VL_.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define VL_INLINE static inline __attribute__((always_inline, unused))
// For a comparator or an operator that loops, which an unrolled kernel calls in dozens of places.
#ifdef VL_CHEAP_CALLS
#define VL_LONG static __attribute__((noinline, unused))
#else
#define VL_LONG VL_INLINE
#endif
#define VL_UNUSED __attribute__((unused))
#define VL_UNROLL _Pragma("unroll")
#define VL_CHECK_SIZE(type, bytes) typedef char type##_has_the_size_of_the_host_type[sizeof(type) == (bytes) ? 1 : -1]

// A known count comes with a null cell, so that it shares its kernel with a pending one.
VL_INLINE ulong vl_count(ulong known, const global ulong* cell) { return cell ? known + *cell : known; }

#define vl_product(a, b) ((a) * (b))
#define vl_quotient(a, b) ((a) / (b))
#define vl_fraction(a) (a)

// The default order: NaNs last, and -0 equal to +0.
#define vl_float_less(a, b) (!((a) >= (b)) & !isnan(a))
#define vl_float_min(a, b) (vl_float_less(b, a) ? (b) : (a))
#define vl_float_max(a, b) (vl_float_less(a, b) ? (b) : (a))

// The first fault wins. `status` starts as zeros; its first word gets the kind and the next seven the numbers.
VL_INLINE void vl_report_fault(global ulong* status, uint kind, ulong8 numbers) {
  if (atomic_cmpxchg((volatile global uint*)status, 0U, kind) != 0) return;
  vstore4(numbers.lo, 0, status + 1);
  vstore3(numbers.s456, 0, status + 5);
}

// Consecutive elements that move between memory and registers as whole words.
#define VL_RUN(name, word, type, length)                \
  union {                                               \
    word words[sizeof(type) * (length) / sizeof(word)]; \
    type items[length];                                 \
  } name

#define VL_READ_RUN(name, word, from)                                                                      \
  VL_UNROLL for (uint vl_word = 0; vl_word < sizeof(name) / sizeof(word); ++vl_word) name.words[vl_word] = \
      ((const global word*)(from))[vl_word]

#define VL_WRITE_RUN(name, word, to)                                                                                \
  VL_UNROLL for (uint vl_word = 0; vl_word < sizeof(name) / sizeof(word); ++vl_word)((global word*)(to))[vl_word] = \
      name.words[vl_word]
