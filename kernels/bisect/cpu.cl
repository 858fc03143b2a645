// Values that are in order have their answers between those at the ends of a stretch, and often share the last one.
#include "bisect/steps.cl"

#define STRETCH (32 * ITEMS)

// Whether the answers are all among the positions from `low` to `high`.
INLINE bool lie_within(ENV, const values_t* values, ulong low, ulong high) {
  uint strays = 0;
  if (low > 0) {
    const sorted_t below = sorted_load(low - 1);
    UNROLL for (uint k = 0; k < ITEMS; ++k)
      strays |= !before(below, values[k]);
  }
  if (high < sorted_size()) {
    const sorted_t above = sorted_load(high);
    UNROLL for (uint k = 0; k < ITEMS; ++k)
      strays |= before(above, values[k]);
  }
  return !strays;
}

// `answers` is a guess at where they lie. It starts at the last answer afterwards.
INLINE void search_batch(ENV, ulong first, span_t* answers) {
  values_t values[ITEMS];
  UNROLL for (uint k = 0; k < ITEMS; ++k)
    values[k] = values_load(first + k);
  ulong least = 0, choices = sorted_size() + 1;
  if (answers->end - answers->begin <= sorted_size() / 16) {
    const bool are_same = lie_within(env, values, answers->begin, answers->begin);
    if (are_same || lie_within(env, values, answers->begin, answers->end)) {
      least = answers->begin;
      choices = are_same ? 1 : answers->end - least + 1;
    }
  }
  ulong low[ITEMS];
  UNROLL for (uint k = 0; k < ITEMS; ++k)
    low[k] = least;
  NARROW(ulong, low, values, choices, true, sorted_load(at))
  UNROLL for (uint k = 0; k < ITEMS; ++k)
    out_store(first + k, low[k]);
  answers->begin = low[ITEMS - 1];
}

KERNEL bisect(PARAMS) {
  BEGIN;
  const span_t span = span_of(GROUP_ID, size(), GROUPS, STRETCH);
  span_t answers = {0, 0};
  ulong first = span.begin;
  for (; first + STRETCH <= span.end; first += STRETCH) {
    answers.end = bisect_one(env, values_load(first + STRETCH - 1));
    _Pragma("nounroll") for (uint done = 0; done < STRETCH; done += ITEMS) search_batch(env, first + done, &answers);
  }
  for (; first < span.end; ++first) out_store(first, bisect_one(env, values_load(first)));
}
