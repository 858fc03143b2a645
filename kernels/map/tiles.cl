// A map has a group for each tile, unless that would be more than a grid may have. Its groups then make STRIDES.
#include "lib/base.cl"

#define TILE (GROUP * ITEMS)
#define EACH_OWN_TILE(first)                                                                 \
  for (ulong first = (ulong)GROUP_ID * TILE, turn = 0; STRIDES ? first < size() : turn == 0; \
       first += (ulong)GROUPS * TILE, ++turn)
