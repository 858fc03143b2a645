// lib/warp.cl on Khronos's extensions for sub-groups, or on Intel's older one.

INLINE void sync_warp(void) { sub_group_barrier(CLK_LOCAL_MEM_FENCE); }

#if PROGRESS
INLINE void device_fence(void) {
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel, memory_scope_device);
}
#endif

#define warp_sum sub_group_reduce_add
#define warp_inclusive_sum sub_group_scan_inclusive_add

#if KHRONOS
INLINE lanes_t ballot(bool vote) {
  const uint4 words = sub_group_ballot(vote);
  return (lanes_t)upsample(words.y, words.x);
}
#define SHUFFLE sub_group_shuffle
#else
INLINE lanes_t ballot(bool vote) { return sub_group_reduce_add((lanes_t)vote << LANE); }
#define SHUFFLE intel_sub_group_shuffle
#endif

#if SHUFFLES
INLINE uint word_from_lane(uint word, uint lane) { return SHUFFLE(word, lane % WARP_SIZE); }
#endif
