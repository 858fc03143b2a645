// A group turns one square tile in local memory, so that it both reads and writes whole lines.
#include "transpose/tile.cl"

KERNEL transpose(PARAMS) {
  BEGIN;
  local in_t square[SIDE][SIDE + 1];  // The extra column keeps a column's elements off one another's banks.
  const tile_t tile = tile_at(env, (at_t)get_group_id(0));
  // Loads past the edge repeat it, so that no branch holds them up.
  in_t items[SIDE * SIDE / GROUP];
  UNROLL for (uint i = 0; i < SIDE * SIDE / GROUP; ++i) {
    const uint row = (i * GROUP + LID) / SIDE, column = (i * GROUP + LID) % SIDE;
    items[i] = tile_load(env, tile, min(row, tile.rows - 1), min(column, tile.columns - 1));
  }
  UNROLL for (uint i = 0; i < SIDE * SIDE / GROUP; ++i)
    square[(i * GROUP + LID) / SIDE][(i * GROUP + LID) % SIDE] = items[i];
  sync_group();
  UNROLL for (uint i = 0; i < SIDE * SIDE / GROUP; ++i) {
    const uint column = (i * GROUP + LID) / SIDE, row = (i * GROUP + LID) % SIDE;
    if (row < tile.rows && column < tile.columns) tile_store(env, tile, row, column, square[row][column]);
  }
}
