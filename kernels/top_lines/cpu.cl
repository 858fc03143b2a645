// Deals a tile of a part into `columns` columns of `depth` elements, and finds the best two of LANES columns at a time.
// Only a column whose second may be kept is read again, and sorted lines have few of those. The lanes are neighbours in
// one line, or else in up to `together` of the `width` lines that start `gap` apart.
#include "lib/cache.cl"
#include "top_lines/parts.cl"

// The best element of each column of each line, its position in the part, and the next best.
typedef struct {
  in_t values[SLOTS], seconds[SLOTS];
  uint at[SLOTS];
} bests_t;

// The positions from `begin` to `end` in `many` lines. A column's elements are `spread` positions apart.
typedef struct {
  ulong from;
  uint begin, end, many, spread;
} tile_t;

// A lane is `step` further on in memory than the one before, and `at_step` in its part.
INLINE void find_bests(ENV, bests_t* bests, uint slot, tile_t tile, ulong from, ulong step, uint first, uint at_step) {
  in_t values[LANES], seconds[LANES];
  uint at[LANES];
  for (uint lane = 0; lane < LANES; ++lane) {
    values[lane] = seconds[lane] = in_load(from + first * stride() + lane * step);
    at[lane] = first;
  }
  const uint last = min(first + depth() * tile.spread, tile.end) - tile.spread;
  for (uint top = first; top <= last; top += ROWS * tile.spread) {
#define READ_ON(array) read_ahead(array + from + top * stride(), ROWS * LANES * sizeof *array)
    if (at_step != 0) {
      in_streams(READ_ON);
    }
    for (uint lane = 0; lane < LANES; ++lane) {
      in_t best = values[lane], second = seconds[lane];
      uint best_at = at[lane];
      UNROLL for (uint i = 0; i < ROWS; ++i) {
        // A row that is met twice can only make a second seem better than it is.
        const uint row = min(top + i * tile.spread, last);
        const in_t value = in_load(from + row * stride() + lane * step);
        const bool is_best = before(value, best), is_second = before(value, second) | (i == 1 && top == first);
        second = is_second ? value : second;
        second = is_best ? best : second;
        best = is_best ? value : best;
        best_at = is_best ? row : best_at;
      }
      values[lane] = best;
      seconds[lane] = second;
      at[lane] = best_at;
    }
  }
  for (uint lane = 0; lane < LANES; ++lane) {
    bests->values[slot + lane] = values[lane];
    bests->seconds[slot + lane] = seconds[lane];
    bests->at[slot + lane] = at[lane] + lane * at_step;
  }
}

// Gives the number of columns in each line.
INLINE uint survey_tile(ENV, bests_t* bests, tile_t tile) {
  uint column = 0;
  for (uint first = tile.begin; first < tile.end; first += depth() * tile.spread, column += tile.spread) {
    const bool is_along = !STRIDED || tile.many == 1;
    for (uint own = 0; own < tile.many; own += LANES) {
      const ulong from = tile.from + own * gap();
      find_bests(env, bests, column * tile.many + own, tile, from, is_along ? stride() : gap(), first, is_along);
    }
  }
  return column;
}

// The first comparison is the cheaper, and nearly always decides.
INLINE bool is_refused(ENV, entry_t entry, const global entry_t* kept, uint held) {
  return held == taken() && (before(kept[held - 1].value, entry.value) || !precedes(env, entry, kept[held - 1]));
}

// Gives how many are then held.
INLINE uint offer(ENV, entry_t entry, global entry_t* kept, uint held) {
  if (is_refused(env, entry, kept, held)) return held;
  uint rank = min(held, taken() - 1);
  for (; rank > 0 && before(entry.value, kept[rank - 1].value); --rank) kept[rank] = kept[rank - 1];
  for (; rank > 0 && precedes(env, entry, kept[rank - 1]); --rank) kept[rank] = kept[rank - 1];
  kept[rank] = entry;
  return min(held + 1, taken());
}

INLINE void merge_tile(ENV, const bests_t* bests, tile_t tile, uint count, uint own, global entry_t* kept) {
  uint held = min(tile.begin, taken());
  // Starting at the better end spares a sorted line an insertion for each column.
  const bool backwards = before(bests->values[(count - 1) * tile.many + own], bests->values[own]);
  for (uint i = 0; i < count; ++i) {
    const uint slot = (backwards ? count - 1 - i : i) * tile.many + own;
    const entry_t best = entry_of(bests->values[slot], bests->at[slot]);
    held = offer(env, best, kept, held);
  }
  for (uint i = 0; i < count; ++i) {
    const uint column = backwards ? count - 1 - i : i, slot = column * tile.many + own,
               lane = column & (tile.spread - 1);
    const uint first = tile.begin + (column - lane) * depth() + lane;
    // The second is no earlier than this.
    const entry_t second = entry_of(bests->seconds[slot], first);
    if (is_refused(env, second, kept, held)) continue;
    for (uint at = first; at < min(first + depth() * tile.spread, tile.end); at += tile.spread) {
      const entry_t entry = entry_of(in_load(tile.from + own * gap() + at * stride()), at);
      if (at != bests->at[slot]) held = offer(env, entry, kept, held);
    }
  }
}

// Each group has `room` entries of `workspace`.
KERNEL pick_first(PARAMS, global entry_t* workspace, ulong room) {
  BEGIN;
  bests_t bests;
  global entry_t* const kept = workspace + GROUP_ID * room;
  const span_t span = span_of(GROUP_ID, lines() * parts(), GROUPS, 1);
  for (ulong task = span.begin; task < span.end;) {
    const ulong part = task / lines(), line = task % lines();
    const uint near = (uint)min(min(span.end - task, width() - line % width()), (ulong)together()) / LANES * LANES;
    tile_t tile = {in_line(line) + part_start(env, part) * stride(), 0, 0, max(near, 1U), near ? 1 : LANES};
    const uint size = part_size(env, part), in_rows = size & -tile.spread;
    for (; tile.begin < in_rows; tile.begin = tile.end) {
      tile.end = min(tile.begin + columns() * depth(), in_rows);
      const uint count = survey_tile(env, &bests, tile);
      for (uint own = 0; own < tile.many; ++own) merge_tile(env, &bests, tile, count, own, kept + own * taken());
    }
    for (uint at = in_rows; at < size; ++at) {
      const entry_t entry = entry_of(in_load(tile.from + at * stride()), at);
      offer(env, entry, kept, min(at, taken()));
    }
    for (uint own = 0; own < tile.many; ++own) {
      for (uint rank = 0; rank < taken(); ++rank) store_entry(env, line + own, part, rank, kept[own * taken() + rank]);
    }
    task += tile.many;
  }
}
