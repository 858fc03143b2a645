// What running groups tell one another through global memory.
//
// PROGRESS says that a group which has started keeps running, so that others may wait for it, and that there is a
// `device_fence`. Without it there are only OpenCL 1.2's atomics, and a wait must end by itself.
#include "lib/warp.cl"

#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif

#if PTX && PROGRESS
#define PTX_SIGNALS 1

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

INLINE ulong load_acquiring(const global ulong* from) {
  ulong word;
  __asm__ volatile("ld.acquire.gpu.global.u64 %0, [%1];" : "=l"(word) : "l"(from) : "memory");
  return word;
}

INLINE ulong add_between_fences(global ulong* to, ulong term) {
  ulong old;
  __asm__ volatile("atom.acq_rel.gpu.global.add.u64 %0, [%1], %2;" : "=l"(old) : "l"(to), "l"(term) : "memory");
  return old;
}

INLINE uint2 load_pair(const global uint2* from) { return as_uint2(load_relaxed_long((const global ulong*)from)); }

INLINE void store_pair(global uint2* to, uint2 words) { store_relaxed_long((global ulong*)to, as_ulong(words)); }

INLINE uint take_ticket_among(global uint* counter, uint groups) {
  uint ticket;
  __asm__ volatile("atom.relaxed.gpu.global.inc.u32 %0, [%1], %2;"
                   : "=r"(ticket)
                   : "l"(counter), "r"(groups - 1)
                   : "memory");
  return ticket;
}

#else
#define PTX_SIGNALS 0

INLINE uint load_relaxed(const global uint* from) { return atomic_or((global uint*)from, 0U); }

INLINE void store_relaxed(global uint* to, uint word) { atomic_xchg(to, word); }

// Each of the two words is moved whole, but not both at once.
INLINE uint2 load_pair(const global uint2* from) {
  return (uint2)(load_relaxed((const global uint*)from), load_relaxed((const global uint*)from + 1));
}

INLINE void store_pair(global uint2* to, uint2 words) {
  store_relaxed((global uint*)to, words.x);
  store_relaxed((global uint*)to + 1, words.y);
}

#ifdef cl_khr_int64_base_atomics
INLINE ulong load_relaxed_long(const global ulong* from) { return atom_add((global ulong*)from, 0UL); }

INLINE void store_relaxed_long(global ulong* to, ulong word) { atom_xchg(to, word); }
#endif

#if PROGRESS
INLINE ulong load_acquiring(const global ulong* from) {
  const ulong word = load_relaxed_long(from);
  device_fence();
  return word;
}

INLINE ulong add_between_fences(global ulong* to, ulong term) {
  device_fence();
  const ulong old = atom_add(to, term);
  device_fence();
  return old;
}
#endif

// Numbers `groups` groups in the order in which they ask. The counter is back at zero once all have.
INLINE uint take_ticket_among(global uint* counter, uint groups) {
  const uint ticket = atomic_inc(counter);
  if (ticket == groups - 1) store_relaxed(counter, 0);
  return ticket;
}

#endif

// Without PROGRESS, a group that has looked this often for another's result works it out itself.
#define PATIENCE 32
#define NO_TILE UINT_MAX

// Counts a look that found nothing, and gives whether to look again. A group only waits for groups that hold earlier
// tickets, and so are running: a long wait means a broken device, and a trap reaches the host as a failed command.
INLINE bool keeps_waiting(uint* polls) {
  ++*polls;
#if PROGRESS && PTX
  if (*polls >> 24) __asm__ volatile("trap;");
#elif PROGRESS && AMDGCN
  if (*polls >> 24) __builtin_trap();
#endif
  return PROGRESS || *polls < PATIENCE;
}

#if PROGRESS

// For a wait that may be as long as a user's loop.
INLINE void doze(void) {
#if PTX
  __asm__ volatile("nanosleep.u32 10000;");
#elif AMDGCN
  __builtin_amdgcn_s_sleep(127);
#endif
}

// Waits for other groups to raise a counter this far, and then sees what they wrote before their fences.
INLINE void wait_for_count(const global uint* counter, uint least) {
  for (uint polls = 0; load_relaxed(counter) < least;) keeps_waiting(&polls);
  device_fence();
}

// Whether this group is the last to get here. It then sees what the others wrote.
INLINE bool arrives_last(global uint* counter, local uint* ticket) {
  sync_group_globally();
  if (LID == 0) {
    device_fence();
    *ticket = take_ticket_among(counter, GROUPS);
    device_fence();
  }
  sync_group_globally();
  return *ticket == GROUPS - 1;
}

#endif
