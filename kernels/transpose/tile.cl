// Square tiles of a copy in which neighbouring columns are close in the input, and neighbouring rows in the output.
// Any further axes number the planes.
#include "lib/base.cl"

typedef struct {
  at_t from, to;
  uint rows, columns;
} tile_t;

// Consecutive tiles continue one another in the output.
INLINE tile_t tile_at(ENV, at_t index) {
  const at_t down = (rows() + SIDE - 1) / SIDE, across = (columns() + SIDE - 1) / SIDE;
  const at_t row = index % down * SIDE, column = index / down % across * SIDE, plane = index / down / across;
  const tile_t tile = {(at_t)in_plane(plane) + row * in_row() + column * in_column(),
                       (at_t)out_plane(plane) + row * out_row() + column * out_column(),
                       (uint)min(rows() - row, (at_t)SIDE), (uint)min(columns() - column, (at_t)SIDE)};
  return tile;
}

INLINE in_t tile_load(ENV, tile_t tile, at_t row, at_t column) {
  return in_load(tile.from + row * in_row() + column * in_column());
}

INLINE void tile_store(ENV, tile_t tile, at_t row, at_t column, in_t value) {
  out_store(tile.to + row * out_row() + column * out_column(), value);
}
