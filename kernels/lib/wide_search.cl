// A search in global memory, where the time goes into waiting for each load in turn: this one makes seven at once.
#include "lib/base.cl"

// Narrows `first` to the first index before `last` at which `passed`, an expression in `i`, fails; or else to `last`.
// Sorted or not, an expression that holds at more indices never gives an earlier answer.
#define WIDE_SEARCH(first, last, passed)                     \
  for (ulong most = (last); first < most;) {                 \
    const ulong stride = (most - first) / 8 + 1;             \
    uint strides = 0;                                        \
    UNROLL for (uint probe = 1; probe < 8; ++probe) {        \
      const ulong i = min(first + probe * stride, most) - 1; \
      strides += (passed);                                   \
    }                                                        \
    first = min(first + strides * stride, most);             \
    most = min(first + stride - 1, most);                    \
  }
