// Moves memory without the help of registers. Only PTX has instructions for that.
#include "lib/warp.cl"

#if ASYNC_COPIES

INLINE void prefetch_line(const global void* address) { __asm__ volatile("prefetch.global.L2 [%0];" ::"l"(address)); }

// Starts a copy of `bytes` <= 16 bytes, and zeroes the rest of the 16. Both ends are 16-aligned.
INLINE void copy_async(local void* to, const global void* from, uint bytes) {
  __asm__ volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"((uint)(size_t)to), "l"(from), "r"(bytes)
                   : "memory");
}

INLINE void wait_for_copies(void) { __asm__ volatile("cp.async.wait_all;" ::: "memory"); }

#endif
