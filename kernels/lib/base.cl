// Spellings that every kernel file shares.
#if PINS_WARP_SIZE
#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP, 1, 1), intel_reqd_sub_group_size(WARP_SIZE))) void
#elif defined(VL_SCALAR_WORK_ITEMS)
#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP, 1, 1), intel_vec_len_hint(1))) void
#else
#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
#endif
#define INLINE static inline __attribute__((always_inline, unused))
#define UNROLL _Pragma("unroll")
// Local arrays are otherwise only aligned for their element, and cp.async is slow into anything less than a line.
#define LINE_ALIGNED __attribute__((aligned(128)))
// `= {0}` would do for scalars and structs, but is too short a list for a vector type.
// clang-format off
#define ZERO(type) ((struct { char first; type value; }){0}.value)
// clang-format on

// Whether a kernel may have a faster copy of its code for whole tiles.
#ifdef VL_FRAGILE_BARRIERS
#define SPECIALISES 0
#else
#define SPECIALISES 1
#endif

#if KHRONOS || INTEL
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif
// OpenCL does not say which local ids a sub-group gets.
#define LID (get_sub_group_id() * WARP_SIZE + get_sub_group_local_id())
#elif defined(REPEATS_LOADS)
// Rather than keep a work-item's value across a barrier, PoCL 7 works it out again afterwards, even if that means
// loading from memory that has changed since. It does not repeat what depends on a volatile.
INLINE uint opaque_local_id(void) {
  volatile uint id = (uint)get_local_id(0);
  return id;
}
#define LID opaque_local_id()
#else
#define LID ((uint)get_local_id(0))
#endif
#define GROUP_ID ((uint)get_group_id(0))
#define GROUPS ((uint)get_num_groups(0))

INLINE void sync_group(void) { barrier(CLK_LOCAL_MEM_FENCE); }
INLINE void sync_group_globally(void) { barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); }

INLINE ulong divide_up(ulong value, ulong divisor) { return (value + divisor - 1) / divisor; }

// How many of the `most` positions from `first` on lie before `end`.
INLINE uint valid_count(ulong first, ulong end, uint most) {
  return first < end ? (uint)min(end - first, (ulong)most) : 0;
}

// Kernels whose groups loop give each group a span: an equal number of whole tiles, in order. The last spans may be
// short or empty.
typedef struct {
  ulong begin, end;
} span_t;

INLINE ulong span_length(ulong n, uint spans, uint tile) { return divide_up(divide_up(n, tile), spans) * tile; }

INLINE span_t span_of(uint index, ulong n, uint spans, uint tile) {
  const ulong length = span_length(n, spans, tile);
  const span_t span = {min(index * length, n), min((index + 1) * length, n)};
  return span;
}

INLINE uint filled_spans(ulong n, uint spans, uint tile) {
  return n ? (uint)divide_up(n, span_length(n, spans, tile)) : 0;
}
