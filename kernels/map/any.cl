// For functions that loop. Their elements take long, and not equally long, so each work-item gets few.
#include "map/tiles.cl"

KERNEL map_loops(PARAMS) {
  BEGIN;
  EACH_OWN_TILE(first) {
    _Pragma("nounroll") for (ulong i = first + LID; i < first + TILE && i < size(); i += GROUP) {
      out_store(i, in_load(i));
      if (ITEMS == 1) break;
    }
  }
}
