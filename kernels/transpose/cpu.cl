// Tiles pass through a private square, since rows a power of two apart would evict one another from the cache.
#include "transpose/tile.cl"

KERNEL transpose(PARAMS) {
  BEGIN;
  const span_t span = span_of(GROUP_ID, tiles(), GROUPS, 1);
  for (ulong index = span.begin; index < span.end; ++index) {
    const tile_t tile = tile_at(env, index);
    in_t square[SIDE][SIDE];
    for (size_t row = 0; row < tile.rows; ++row) {
      for (size_t column = 0; column < tile.columns; ++column) square[row][column] = tile_load(env, tile, row, column);
    }
    for (size_t column = 0; column < tile.columns; ++column) {
      for (size_t row = 0; row < tile.rows; ++row) tile_store(env, tile, row, column, square[row][column]);
    }
  }
}
