// A work-item has ITEMS pixels of a column. The group works out the rows' sources once.
#include "resize/source.cl"

INLINE in_t along_row(ENV, at_t row, source_column_t column) {
  return between(env, in_load(row + column.first.first), in_load(row + column.first.second), column.second);
}

KERNEL resize(PARAMS) {
  BEGIN;
  local source_row_t rows[ITEMS];
  const uint across = (uint)divide_up(width(), GROUP);
  const at_t x = (at_t)(GROUP_ID % across) * GROUP + LID, top = (at_t)(GROUP_ID / across) * ITEMS;
  for (uint i = LID; i < ITEMS; i += GROUP) rows[i] = source_row(min(top + i, height() - 1));
  sync_group();
  if (x >= width()) return;
  const source_column_t column = source_column(x);
  in_t results[ITEMS];
  UNROLL for (uint i = 0; i < ITEMS; ++i) {
    results[i] = between(env, along_row(env, rows[i].first.first, column), along_row(env, rows[i].first.second, column),
                         rows[i].second);
  }
  UNROLL for (uint i = 0; i < ITEMS; ++i) {
    if (top + i < height()) out_store((top + i) * out_row() + x * out_column(), results[i]);
  }
}
