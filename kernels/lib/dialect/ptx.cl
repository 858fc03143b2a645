// lib/warp.cl on NVIDIA's GPUs. PTX is the compute capability, from 7 on.

INLINE void sync_warp(void) { __asm__ volatile("bar.warp.sync -1;" ::: "memory"); }

INLINE void device_fence(void) { __asm__ volatile("fence.acq_rel.gpu;" ::: "memory"); }

INLINE lanes_t ballot(bool vote) {
  lanes_t mask;
  __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; }"
                   : "=r"(mask)
                   : "r"((uint)vote));
  return mask;
}

#define lanes_agreeing lanes_agreeing
INLINE lanes_t lanes_agreeing(uint word, uint bit) {
  lanes_t mask;
  __asm__ volatile(
      "{ .reg .pred p; .reg .b32 t; and.b32 t, %1, %2; setp.ne.u32 p, t, 0;"
      "  vote.sync.ballot.b32 %0, p, -1; @!p not.b32 %0, %0; }"
      : "=r"(mask)
      : "r"(word), "r"(bit));
  return mask;
}

// The lanes that hold the same word. It beats `match_byte` where there are few distinct words.
#define match_among_few match_among_few
INLINE lanes_t match_among_few(uint word) {
  __asm__ volatile("match.any.sync.b32 %0, %0, -1;" : "+r"(word));
  return word;
}

INLINE uint word_from_lane(uint word, uint lane) {
  __asm__ volatile("shfl.sync.idx.b32 %0, %0, %1, 31, -1;" : "+r"(word) : "r"(lane));
  return word;
}

#define word_from_below word_from_below
INLINE uint word_from_below(uint word, uint distance) {
  __asm__ volatile("shfl.sync.up.b32 %0, %0, %1, 0, -1;" : "+r"(word) : "r"(distance));
  return word;
}

#define warp_inclusive_sum warp_inclusive_sum
INLINE uint warp_inclusive_sum(uint value) {
  UNROLL for (uint distance = 1; distance < WARP_SIZE; distance *= 2) {
    __asm__ volatile("{ .reg .pred p; .reg .u32 t; shfl.sync.up.b32 t|p, %0, %1, 0, -1; @p add.u32 %0, %0, t; }"
                     : "+r"(value)
                     : "r"(distance));
  }
  return value;
}

#if PTX >= 8
#define warp_sum warp_sum
INLINE uint warp_sum(uint value) {
  __asm__ volatile("redux.sync.add.u32 %0, %0, -1;" : "+r"(value));
  return value;
}
#endif
