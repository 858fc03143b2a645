// NVIDIA's warp and memory instructions (sm_80 or later). lib/group.cl has the portable twins of what is built on them.
#include "lib/base.cl"

#define WARPS (GROUP / 32)
#define LANE (LID % 32)
#define WARP (LID / 32)

INLINE uint lanes_below(void) { return (1u << LANE) - 1; }

INLINE void sync_warp(void) { __asm__ volatile("bar.warp.sync -1;" ::: "memory"); }

INLINE uint ballot(bool vote) {
  uint mask;
  __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; }"
                   : "=r"(mask)
                   : "r"((uint)vote));
  return mask;
}

INLINE uint word_from_lane(uint word, uint lane) {
  __asm__ volatile("shfl.sync.idx.b32 %0, %0, %1, 31, -1;" : "+r"(word) : "r"(lane));
  return word;
}

// Lanes with none that far below keep their own word.
INLINE uint word_from_below(uint word, uint distance) {
  __asm__ volatile("shfl.sync.up.b32 %0, %0, %1, 0, -1;" : "+r"(word) : "r"(distance));
  return word;
}

INLINE uint warp_sum(uint value) {
  __asm__ volatile("redux.sync.add.u32 %0, %0, -1;" : "+r"(value));
  return value;
}

INLINE uint warp_inclusive_sum(uint value) {
  UNROLL for (uint distance = 1; distance < 32; distance *= 2) {
    __asm__ volatile("{ .reg .pred p; .reg .u32 t; shfl.sync.up.b32 t|p, %0, %1, 0, -1; @p add.u32 %0, %0, t; }"
                     : "+r"(value)
                     : "r"(distance));
  }
  return value;
}

INLINE uint load_relaxed(const global uint* from) {
  uint word;
  __asm__ volatile("ld.relaxed.gpu.global.u32 %0, [%1];" : "=r"(word) : "l"(from) : "memory");
  return word;
}

INLINE void store_relaxed(global uint* to, uint word) {
  __asm__ volatile("st.relaxed.gpu.global.u32 [%0], %1;" ::"l"(to), "r"(word) : "memory");
}

INLINE ulong load_relaxed_long(const global ulong* from) {
  ulong word;
  __asm__ volatile("ld.relaxed.gpu.global.u64 %0, [%1];" : "=l"(word) : "l"(from) : "memory");
  return word;
}

INLINE void store_relaxed_long(global ulong* to, ulong word) {
  __asm__ volatile("st.relaxed.gpu.global.u64 [%0], %1;" ::"l"(to), "l"(word) : "memory");
}

INLINE void device_fence(void) { __asm__ volatile("fence.acq_rel.gpu;" ::: "memory"); }

// Numbers `groups` groups in the order in which they ask. The counter is back at zero once all have.
INLINE uint take_ticket_among(global uint* counter, uint groups) {
  uint ticket;
  __asm__ volatile("atom.relaxed.gpu.global.inc.u32 %0, [%1], %2;"
                   : "=r"(ticket)
                   : "l"(counter), "r"(groups - 1)
                   : "memory");
  return ticket;
}

INLINE uint take_ticket(global uint* counter) { return take_ticket_among(counter, GROUPS); }

// Bounds a wait for another group. A group only waits for groups that hold earlier tickets, and so are running: a
// wait this long means a broken device, and the trap reaches the host as a failed command.
INLINE void count_poll(uint* polls) {
  if (++*polls >> 24) __asm__ volatile("trap;");
}

// Waits for other groups to raise a counter this far, and then sees what they wrote before their fences.
INLINE void wait_for_count(const global uint* counter, uint least) {
  for (uint polls = 0; load_relaxed(counter) < least;) count_poll(&polls);
  device_fence();
}

INLINE void prefetch_line(const global void* address) { __asm__ volatile("prefetch.global.L2 [%0];" ::"l"(address)); }

// Starts a copy of `bytes` <= 16 bytes that uses no registers, and zeroes the rest of the 16. Both ends are 16-aligned.
INLINE void copy_async(local void* to, const global void* from, uint bytes) {
  __asm__ volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"((uint)(size_t)to), "l"(from), "r"(bytes)
                   : "memory");
}

INLINE void wait_for_copies(void) { __asm__ volatile("cp.async.wait_all;" ::: "memory"); }
