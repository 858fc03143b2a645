// For functions that loop. Their elements take long, and not equally long, so each work-item gets few.
#include "lib/base.cl"

KERNEL map_loops(PARAMS) {
  BEGIN;
  const ulong first = (ulong)get_group_id(0) * (GROUP * ITEMS) + LID;
  _Pragma("nounroll") for (ulong i = first; i < first + GROUP * ITEMS && i < size(); i += GROUP) {
    out_store(i, in_load(i));
    if (ITEMS == 1) break;
  }
}
