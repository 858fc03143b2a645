// The passes of a merge sort, each from `in` to `out`.
#define FIRST(i) in_load(i)
#define SECOND(j) in_load(j)
#define BLOCK (2 * TILE)
#include "lib/merge_serial.cl"

// How many elements are sorted in registers before merging starts.
#define SEED (sizeof(value_t) <= 4 && TILE >= 8 ? 8 : 1)
// From one private tile to the next. The extra line keeps them in different sets of the cache.
#define PITCH (TILE + 64 / sizeof(value_t))

#define PICK_AT(from, condition, i, j) (BULKY ? (from)[(condition) ? (i) : (j)] : pick(condition, (from)[i], (from)[j]))

// Merges the two runs of `width` elements at `start`, and those one PITCH on. Each pair is merged from both of its
// ends, and the two halves meet before either can leave a run, so nothing is checked.
INLINE void merge_from_both_ends(ENV, const value_t* from, value_t* to, ulong start, ulong width) {
  const cursor_t front = {start, start + width}, back = {start + width - 1, start + 2 * width - 1};
  cursor_t fronts[2] = {front, front}, backs[2] = {back, back};
  for (value_t *low = to + front.i, *high = to + back.j; low < high; ++low, --high) {
    UNROLL for (uint side = 0; side < 2; ++side) {
      const value_t* const tile = from + side * PITCH;
      const bool at_front = less(tile[fronts[side].j], tile[fronts[side].i]);
      low[side * PITCH] = PICK_AT(tile, at_front, fronts[side].j, fronts[side].i);
      fronts[side].i += !at_front;
      fronts[side].j += at_front;
      const bool at_back = less(tile[backs[side].j], tile[backs[side].i]);
      high[side * PITCH] = PICK_AT(tile, at_back, backs[side].i, backs[side].j);
      backs[side].i -= at_back;
      backs[side].j -= !at_back;
    }
  }
}

// Copies `length` > 0 elements and repeats their greatest, which a stable sort leaves at the end, up to `padded`.
INLINE void load_padded(ENV, ulong start, uint length, uint padded, value_t* to) {
  for (uint k = 0; k < length; ++k) to[k] = in_load(start + k);
  if (length == padded) return;
  uint greatest = 0;
  for (uint k = 1; k < length; ++k) greatest = less(to[k], to[greatest]) ? greatest : k;
  for (uint k = length; k < padded; ++k) to[k] = to[greatest];
}

// Makes runs of TILE elements, two side by side for each work-item. `in` may be `out`.
KERNEL sort_tiles(PARAMS) {
  BEGIN;
  const ulong start = (ulong)GROUP_ID * BLOCK;
  const uint lengths[2] = {valid_count(start, size(), TILE), valid_count(start + TILE, size(), TILE)};
  if (lengths[0] == 0) return;
  uint padded = SEED;
  while (padded < lengths[0]) padded *= 2;

  value_t ping[2 * PITCH], pong[2 * PITCH];
  value_t *from = ping, *to = pong;
  for (uint side = 0; side < 2; ++side) {
    load_padded(env, lengths[side] ? start + side * TILE : start, max(lengths[side], 1u), padded, from + side * PITCH);
    for (uint k = 0; k < padded; k += SEED) SORT_NEIGHBOURS(from + side * PITCH + k, SEED)
  }
  for (ulong width = SEED; width < padded; width *= 2) {
    for (ulong k = 0; k < padded; k += 2 * width) merge_from_both_ends(env, from, to, k, width);
    value_t* const merged = to;
    to = from;
    from = merged;
  }
  for (uint side = 0; side < 2; ++side) {
    for (uint k = 0; k < lengths[side]; ++k) out_store(start + side * TILE + k, from[side * PITCH + k]);
  }
}

// Merges pairs of runs of 2^level tiles, one work-item for each span of the output.
KERNEL merge_pairs(PARAMS, uint level) {
  BEGIN;
  const ulong n = size(), run = (ulong)TILE << level;
  const span_t span = span_of(GROUP_ID, n, GROUPS, BLOCK);
  for (ulong start = span.begin & ~(2 * run - 1); start < span.end; start += 2 * run) {
    const ulong middle = min(start + run, n), end = min(middle + run, n);
    const runs_t runs = {0, start, middle, middle, end, start};
    merge_serially(env, runs, sub_sat(span.begin, start), min(span.end, end) - start);
  }
}
