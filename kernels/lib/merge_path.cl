// What all merges share. They order `value_t` by `less`, which only ever sees real elements and is always asked whether
// a later element overtakes an earlier one. Whatever it answers, indices stay in range and loops end.
#include "lib/base.cl"

// Declares `split`: how many of the first `outputs` elements of a merge come from the first run. `overtakes` is an
// expression in `i` and `j`: whether element j of the second run goes before element i of the first.
#define FIND_SPLIT(index_t, split, outputs, first_size, second_size, overtakes) \
  index_t split = sub_sat(outputs, second_size);                                \
  for (index_t most = min(outputs, first_size); split < most;) {                \
    const index_t i = (split + most) / 2, j = (outputs) - 1 - i;                \
    const bool beyond = overtakes;                                              \
    most = beyond ? i : most;                                                   \
    split = beyond ? split : i + 1;                                             \
  }

// Sorts a constant number of elements in registers. Only neighbours are exchanged, which keeps it stable, and only
// where `allowed`, an expression in the position `left` of the earlier one.
#define SORT_NEIGHBOURS(items, count) SORT_NEIGHBOURS_WHERE(items, count, true)
#define SORT_NEIGHBOURS_WHERE(items, count, allowed)                      \
  UNROLL for (uint sweep = 0; sweep < (count); ++sweep) {                 \
    UNROLL for (uint pair = 0; pair < (count) / 2; ++pair) {              \
      const uint left = 2 * pair + sweep % 2;                             \
      if (left + 1 < (count)) {                                           \
        const value_t earlier = (items)[left], later = (items)[left + 1]; \
        const bool exchange = (allowed) && less(later, earlier);          \
        (items)[left] = exchange ? later : earlier;                       \
        (items)[left + 1] = exchange ? earlier : later;                   \
      }                                                                   \
    }                                                                     \
  }
