// Merges pairs of adjacent runs where they lie: `in` is `out`. A pair starts at each multiple of `period`, a power of
// two that fits `offset_t`, and its first run has `first_run()` elements. The only scratch is a number for each tile.
//
// Once its first run is reversed, a pair is a ring: the first run goes down from a pivot, and the second up from it.
// Cut the output into rows of any power of two. What belongs in a row is one stretch of each run, and taken modulo the
// row's width their positions again fill such a ring exactly. So an element reaches its row without leaving its column,
// and a work-item can move a column on its own. Rows are cut finer until they are tiles, which are merged one by one.
#include "lib/merge_path.cl"

typedef struct {
  ulong start, middle, end;
} pair_t;

INLINE pair_t pair_around(ENV, ulong position, ulong period) {
  const ulong start = position & ~(period - 1), end = min(start + period, size());
  const pair_t pair = {start, min(start + first_run(), end), end};
  return pair;
}

INLINE bool has_two_runs(pair_t pair) { return pair.start < pair.middle && pair.middle < pair.end; }

// The pivot of the row at `position`: how many elements of the first run belong there or later.
INLINE ulong pivot_at(const global ulong* pivots, pair_t pair, ulong position) {
  return position < pair.end ? pivots[position / TILE] : 0;
}

// One work-item for each tile.
KERNEL find_pivots(PARAMS, ulong period, global ulong* pivots) {
  BEGIN;
  const ulong position = (ulong)get_global_id(0) * TILE;
  const pair_t pair = pair_around(env, position, period);
  if (position >= pair.end) return;
  FIND_SPLIT(ulong, split, position - pair.start, pair.middle - pair.start, pair.end - pair.middle,
             less(in_load(pair.middle + j), in_load(pair.start + i)))
  pivots[get_global_id(0)] = pair.middle - pair.start - split;
}

// One group for each tile, of which those in the lower half of a first run have work.
KERNEL reverse_first_runs(PARAMS, ulong period) {
  BEGIN;
  const ulong start = (ulong)GROUP_ID * TILE;
  const pair_t pair = pair_around(env, start, period);
  if (!has_two_runs(pair)) return;
  const uint length = valid_count(start, (pair.start + pair.middle) / 2, TILE);
  for (uint k = LID; k < length; k += GROUP) {
    const ulong low = start + k, high = pair.middle - 1 - (low - pair.start);
    const value_t lower = in_load(low), higher = in_load(high);
    out_store(low, higher);
    out_store(high, lower);
  }
}

// Cuts each ring of `rows` <= ROWS times `width` elements into rings of `width`. A group takes TILE columns of a ring.
KERNEL cut_rings(PARAMS, ulong period, ulong width, uint rows, const global ulong* pivots) {
  BEGIN;
  const ulong columns = (ulong)GROUP_ID * TILE, first_column = columns & (width - 1);
  const ulong ring = (columns - first_column) * rows;
  const pair_t pair = pair_around(env, ring, period);
  if (!has_two_runs(pair) || ring >= pair.end) return;
  const offset_t row_length = (offset_t)width, length = (offset_t)min(pair.end - ring, rows * width);

  offset_t pivot[ROWS + 1];
  UNROLL for (uint row = 0; row <= ROWS; ++row)
    pivot[row] = (offset_t)pivot_at(pivots, pair, ring + row * width);

  const offset_t last_column = min((offset_t)first_column + TILE, length);
  for (offset_t column = (offset_t)first_column + LID; column < last_column; column += GROUP) {
    value_t moved[ROWS];
    UNROLL for (uint row = 0; row < ROWS; ++row) {
      const offset_t depth = (pivot[row] - 1 - column) & (row_length - 1);
      const offset_t turn = depth < pivot[row] - pivot[row + 1] ? 0 : (row + 1) * row_length;
      const offset_t from = (pivot[row] - 1 - depth + turn) & (rows * row_length - 1);
      moved[row] = in_load(ring + (from < length ? from : column));
    }
    UNROLL for (uint row = 0; row < ROWS; ++row) {
      const offset_t to = row * row_length + column;
      if (row < rows && to < length) out_store(ring + to, moved[row]);
    }
  }
}

// A ring of one tile. It is empty if there is nothing to merge.
typedef struct {
  ulong start;
  uint size, from_first, pivot;
} ring_t;

INLINE ring_t ring_of_group(ENV, ulong period, const global ulong* pivots) {
  const ulong start = (ulong)GROUP_ID * TILE;
  const pair_t pair = pair_around(env, start, period);
  const ulong pivot = pivot_at(pivots, pair, start);
  const uint length = has_two_runs(pair) ? valid_count(start, pair.end, TILE) : 0;
  const ring_t ring = {start, length, valid_count(pivot_at(pivots, pair, start + TILE), pivot, length), (uint)pivot};
  return ring;
}

// Element `p` of the ring's stretch of the first run followed by its stretch of the second.
INLINE value_t ring_load(ENV, ring_t ring, uint p) {
  const uint column = (p < ring.from_first ? ring.pivot - 1 - p : ring.pivot + p - ring.from_first) % TILE;
  return in_load(ring.start + min(column, ring.size - 1));
}
