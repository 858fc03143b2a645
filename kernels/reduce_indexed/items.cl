// An item of `in` is a slot and a value for it. A table's entry is a fold, and whether it holds any value.
#include "lib/base.cl"

// The slot of an item that is left out.
#define NO_SLOT ((slot_t) - 1)

#define TILE (GROUP * ITEMS)

// Has a GPU's group take its span of items. `TAKE` is a statement in `item`.
#define TAKE_ITEMS(TAKE)                                                 \
  const span_t span = span_of(GROUP_ID, size(), GROUPS, TILE);           \
  ulong first = span.begin;                                              \
  for (; first + TILE <= span.end; first += TILE) {                      \
    in_t items[ITEMS];                                                   \
    UNROLL for (uint row = 0; row < ITEMS / RUN; ++row)                  \
      in_load_run(first + (row * GROUP + LID) * RUN, items + row * RUN); \
    UNROLL for (uint k = 0; k < ITEMS; ++k) {                            \
      const in_t item = items[k];                                        \
      if (item.first != NO_SLOT) TAKE;                                   \
    }                                                                    \
  }                                                                      \
  for (ulong i = first + LID; i < span.end; i += GROUP) {                \
    const in_t item = in_load(i);                                        \
    if (item.first != NO_SLOT) TAKE;                                     \
  }
