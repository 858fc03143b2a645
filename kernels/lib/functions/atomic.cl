// vl_atomic_OPERATION_TYPE(place, operands...), each of which gives the old value. What OpenCL lacks is made of
// compare-and-exchange.
// clang-format off
#define VL_ATOMIC(name, type, body) \
  VL_INLINE type vl_atomic_##name(volatile global type* place, type value) { body }

#define VL_BY_EXCHANGE(type, word, exchange, combined)                            \
  word seen = *(volatile global word*)place;                                      \
  for (;;) {                                                                      \
    const type old = as_##type(seen);                                             \
    const word expected = seen;                                                   \
    seen = exchange((volatile global word*)place, expected, as_##word(combined)); \
    if (seen == expected) return old;                                             \
  }

#define VL_BASIC_ATOMICS(suffix, type, atom)                                                                    \
  VL_ATOMIC(add_##suffix, type, return atom##_add(place, value);)                                               \
  VL_ATOMIC(exchange_##suffix, type, return atom##_xchg(place, value);)                                         \
  VL_INLINE type vl_atomic_compare_exchange_##suffix(volatile global type* place, type expected, type desired) { \
    return atom##_cmpxchg(place, expected, desired);                                                            \
  }

#define VL_FURTHER_ATOMICS(suffix, type, atom)                    \
  VL_ATOMIC(min_##suffix, type, return atom##_min(place, value);) \
  VL_ATOMIC(max_##suffix, type, return atom##_max(place, value);) \
  VL_ATOMIC(and_##suffix, type, return atom##_and(place, value);) \
  VL_ATOMIC(or_##suffix, type, return atom##_or(place, value);)

#define VL_EXCHANGED_ATOMICS(suffix, type)                                                  \
  VL_ATOMIC(min_##suffix, type, VL_BY_EXCHANGE(type, ulong, atom_cmpxchg, min(old, value))) \
  VL_ATOMIC(max_##suffix, type, VL_BY_EXCHANGE(type, ulong, atom_cmpxchg, max(old, value))) \
  VL_ATOMIC(and_##suffix, type, VL_BY_EXCHANGE(type, ulong, atom_cmpxchg, old & value))     \
  VL_ATOMIC(or_##suffix, type, VL_BY_EXCHANGE(type, ulong, atom_cmpxchg, old | value))

#define VL_REAL_ATOMICS(suffix, type, word, exchange)                                             \
  VL_ATOMIC(add_##suffix, type, VL_BY_EXCHANGE(type, word, exchange, old + value))                \
  VL_ATOMIC(min_##suffix, type, VL_BY_EXCHANGE(type, word, exchange, vl_float_min(old, value)))   \
  VL_ATOMIC(max_##suffix, type, VL_BY_EXCHANGE(type, word, exchange, vl_float_max(old, value)))

VL_BASIC_ATOMICS(i32, int, atomic)
VL_BASIC_ATOMICS(u32, uint, atomic)
VL_FURTHER_ATOMICS(i32, int, atomic)
VL_FURTHER_ATOMICS(u32, uint, atomic)
VL_REAL_ATOMICS(f32, float, uint, atomic_cmpxchg)

#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
VL_BASIC_ATOMICS(i64, long, atom)
VL_BASIC_ATOMICS(u64, ulong, atom)
#ifdef cl_khr_int64_extended_atomics
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
VL_FURTHER_ATOMICS(i64, long, atom)
VL_FURTHER_ATOMICS(u64, ulong, atom)
#else
VL_EXCHANGED_ATOMICS(i64, long)
VL_EXCHANGED_ATOMICS(u64, ulong)
#endif
#ifdef cl_khr_fp64
VL_REAL_ATOMICS(f64, double, ulong, atom_cmpxchg)
#endif
#endif
// clang-format on
