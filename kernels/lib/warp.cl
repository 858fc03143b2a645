// Operations across a warp: a sub-group of WARP_SIZE lanes, from 8 to 64, all of which must make the call. A group is
// from one to WARP_SIZE whole warps. WARP_SIZE is 0 in the portable kernels, which get none of this.
//
// One of PTX, AMDGCN, KHRONOS and INTEL is set. Its file gives `sync_warp`, `ballot` and `device_fence`, and with
// SHUFFLES `word_from_lane`. It may replace the other functions here, and then defines a macro of that name.
#include "lib/base.cl"

#if WARP_SIZE

#define WARPS (GROUP / WARP_SIZE)
#define LANE (LID % WARP_SIZE)
#define WARP (LID / WARP_SIZE)

// A bit for each lane.
#if WARP_SIZE > 32
typedef ulong lanes_t;
#else
typedef uint lanes_t;
#endif

INLINE uint count_lanes(lanes_t lanes) { return (uint)popcount(lanes); }

INLINE uint count_below(lanes_t lanes) { return count_lanes(lanes & (((lanes_t)1 << LANE) - 1)); }

#if PTX
#include "lib/dialect/ptx.cl"
#elif AMDGCN
#include "lib/dialect/amdgcn.cl"
#else
#include "lib/dialect/sub_groups.cl"
#endif

#if SHUFFLES && !defined(word_from_below)
// Lanes with none that far below keep their own word.
INLINE uint word_from_below(uint word, uint distance) {
  return word_from_lane(word, LANE < distance ? LANE : LANE - distance);
}
#endif

#ifndef warp_inclusive_sum
INLINE uint warp_inclusive_sum(uint value) {
  UNROLL for (uint distance = 1; distance < WARP_SIZE; distance *= 2) {
    const uint below = word_from_below(value, distance);
    if (LANE >= distance) value += below;
  }
  return value;
}
#endif

#ifndef warp_sum
INLINE uint warp_sum(uint value) { return word_from_lane(warp_inclusive_sum(value), WARP_SIZE - 1); }
#endif

#ifndef lanes_agreeing
// The lanes whose word has the same in this bit. Bits past the last lane are undefined.
INLINE lanes_t lanes_agreeing(uint word, uint bit) { return ballot(word & bit) ^ (word & bit ? 0 : ~(lanes_t)0); }
#endif

INLINE lanes_t match_byte(uint byte) {
  lanes_t peers = ~(lanes_t)0;
  UNROLL for (uint bit = 1; bit < 256; bit *= 2)
    peers &= lanes_agreeing(byte, bit);
  return peers;
}

#endif
