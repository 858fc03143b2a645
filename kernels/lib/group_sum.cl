// Prefix sums of counts across a group, which are cheaper than lib/group.cl's scan of any type.
#include "lib/warp.cl"

typedef struct {
  uint before, total;
} prefix_t;

#if WARP_SIZE

typedef struct {
  uint of_warp[WARPS];
} sums_t;

// Sums what each warp's last lane has over the earlier warps, and over all.
INLINE prefix_t sum_over_warps(uint value, local sums_t* sums) {
  if (LANE == WARP_SIZE - 1) sums->of_warp[WARP] = value;
  sync_group();
  const uint own = sums->of_warp[LANE % WARPS];
  const prefix_t prefix = {warp_sum(LANE < WARP ? own : 0), warp_sum(LANE < WARPS ? own : 0)};
  return prefix;
}

// Sums `value` over the earlier work-items, and over all. Two calls with the same `sums` need a barrier between them.
INLINE prefix_t sum_over_group(uint value, local sums_t* sums) {
  const uint through = warp_inclusive_sum(value);
  prefix_t prefix = sum_over_warps(through, sums);
  prefix.before += through - value;
  return prefix;
}

#else

#define TERMS (GROUP < 16 ? GROUP : 16)
#define TERM_ROWS (GROUP / TERMS)

typedef struct {
  uint terms[TERM_ROWS][TERMS + 1];
  uint totals[TERM_ROWS];
} sums_t;

INLINE prefix_t sum_over_group(uint value, local sums_t* sums) {
  sums->terms[LID / TERMS][LID % TERMS] = value;
  sync_group();
  if (LID < TERM_ROWS) {
    uint sum = 0;
    for (uint i = 0; i < TERMS; ++i) {
      const uint term = sums->terms[LID][i];
      sums->terms[LID][i] = sum;
      sum += term;
    }
    sums->totals[LID] = sum;
  }
  sync_group();
  prefix_t prefix = {sums->terms[LID / TERMS][LID % TERMS], 0};
  for (uint i = 0; i < TERM_ROWS; ++i) {
    if (i < LID / TERMS) prefix.before += sums->totals[i];
    prefix.total += sums->totals[i];
  }
  return prefix;
}

#endif
