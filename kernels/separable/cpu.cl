// A work-item goes down strips that are `piece()` samples wide. It filters each row along x, once, into a ring of rows
// that stays in the cache, and gets its results from that. With WEIGHTED those are weighted sums, and else the least
// of a box. Loops over its own rows take whole BLOCKs, for which those have room.
#include "lib/cache.cl"
#include "separable/border.cl"

typedef global acc_t* restrict row_t;
typedef const global acc_t* restrict const_row_t;

typedef struct {
  global acc_t *ring, *results, *running, *padded, *spare;
  at_t plane, left, count;  // Where the strip lies.
} strip_t;

INLINE void fill_outside(ENV, at_t first, at_t count, row_t to) {
  for (at_t i = 0; i < count; ++i) to[i] = outside(channel_of(first + i));
}

INLINE void fetch_border(ENV, at_t start, at_t first, at_t count, row_t to) {
  if (border() == CONSTANT) {
    fill_outside(env, first, count, to);
    return;
  }
  SCALAR for (at_t i = 0; i < count; ++i) to[i] =
      in_load((ulong)(start + in_column(folded_sample(env, first + i, width()))));
}

// `count` samples of the row at `start`, from `first` on.
INLINE void fetch_row(ENV, at_t start, at_t first, at_t count, row_t to) {
  const at_t begin = max(-first, (at_t)0), end = min(width() * CHANNELS - first, count);
  fetch_border(env, start, first, begin, to);
  for (at_t i = begin; i < end; ++i) to[i] = in_load((ulong)(start + in_column(first + i)));
  fetch_border(env, start, first + end, count - end, to + end);
}

INLINE void copy_row(const_row_t from, at_t count, row_t to) {
  for (at_t i = 0; i < count; ++i) to[i] = from[i];
}

#if WEIGHTED

// The taps lie `step` apart, from `first` on, and start again at 0 where they would reach `end`.
INLINE void weigh(ENV, const_row_t from, at_t first, at_t step, at_t end, at_t taps, at_t weight, at_t count,
                  row_t to) {
  for (at_t block = 0; block < count; block += BLOCK) {
    lanes_t sums[BLOCK / 16];
    UNROLL for (uint i = 0; i < BLOCK / 16; ++i)
      sums[i] = weights_load((ulong)weight) * vload16(i, from + block + first);
    for (at_t tap = 1, offset = first; tap < taps; ++tap) {
      offset = offset + step == end ? 0 : offset + step;
      const acc_t factor = weights_load((ulong)(weight + tap));
      UNROLL for (uint i = 0; i < BLOCK / 16; ++i)
        sums[i] += factor * vload16(i, from + block + offset);
    }
    UNROLL for (uint i = 0; i < BLOCK / 16; ++i)
      ((global lanes_t*)(to + block))[i] = sums[i];
  }
}

INLINE void filter_across(ENV, strip_t strip, global acc_t* to) {
  weigh(env, strip.padded, 0, CHANNELS, 0, 2 * radius_x() + 1, weights_x(), strip.count, to);
}

// Takes in the row in `slot`, and if the ring `is_full` gives the results whose last row that is.
INLINE const global acc_t* filter_down(ENV, strip_t strip, at_t slot, bool is_full) {
  const at_t taps = 2 * radius_y() + 1, oldest = slot + 1 == taps ? 0 : slot + 1;
  if (is_full)
    weigh(env, strip.ring, oldest * pitch(), pitch(), taps * pitch(), taps, weights_y(), strip.count, strip.results);
  return strip.results;
}

// How many rows before `y` one with the same source lies, or 0. Short images are mostly border.
INLINE at_t distance_to_twin(ENV, at_t y) {
  if (border() == REFLECT) return y >= height() ? 2 * (y - height()) + 1 : max(2 * y + 1, (at_t)0);
  return border() == WRAP ? height() : border() == CLAMP && (y <= 0 || y >= height());
}

#else

#define EACH_SAMPLE(count)                              \
  for (at_t block = 0; block < (count); block += BLOCK) \
    for (at_t i = block; i < block + BLOCK; ++i)

INLINE void least_of_four(const_row_t from, at_t second, at_t third, at_t fourth, at_t count, row_t to) {
  EACH_SAMPLE(count) to[i] = min(min(from[i], from[i + second]), min(from[i + third], from[i + fourth]));
}

INLINE void least_of_two(const_row_t one, const_row_t other, at_t count, row_t to) {
  EACH_SAMPLE(count) to[i] = min(one[i], other[i]);
}

INLINE void lower_to(const_row_t other, at_t count, row_t row) { EACH_SAMPLE(count) row[i] = min(row[i], other[i]); }

// Each round makes windows up to four times as long.
INLINE void filter_across(ENV, strip_t strip, global acc_t* to) {
  const at_t whole = (2 * radius_x() + 1) * CHANNELS;
  global acc_t *from = strip.padded, *spare = strip.spare;
  for (at_t length = CHANNELS; length < whole; length *= 4) {
    const at_t grown = min(4 * length, whole), last = grown - length;
    global acc_t* next = grown == whole ? to : spare;
    least_of_four(from, min(length, last), min(2 * length, last), last, strip.count + whole - grown, next);
    spare = from;
    from = next;
  }
}

// Van Herk's way: a window is the end of one turn of the ring and the start of the next. `running` is the least of
// this turn's rows, and each row of the last turn has become the least from there to that turn's end.
INLINE const global acc_t* filter_down(ENV, strip_t strip, at_t slot, bool is_full) {
  global acc_t* row = strip.ring + slot * pitch();
  if (slot == 1) least_of_two(strip.ring, row, strip.count, strip.running);
  if (slot > 1) lower_to(row, strip.count, strip.running);
  if (slot < 2 * radius_y()) {
    if (is_full) least_of_two(slot ? strip.running : row, row + pitch(), strip.count, strip.results);
    return strip.results;
  }
  for (; slot > 1; --slot, row -= pitch()) lower_to(row, strip.count, row - pitch());
  return strip.running;
}

// The ring does not keep its rows as they were.
#define distance_to_twin(...) 0

#endif

INLINE void store_row(ENV, const_row_t from, at_t start, at_t left, at_t count) {
  for (at_t i = 0; i < count; ++i) out_store((ulong)(start + out_column(left + i)), from[i]);
}

// Each row of a strip starts in another page, where the hardware's own prefetch would have to start again.
INLINE void ask_for_rows(ENV, strip_t strip, at_t in_y, at_t out_y) {
  const at_t from = strip.plane * in_plane() + in_y * in_row() + strip.left;
  const at_t to = strip.plane * out_plane() + out_y * out_row() + strip.left;
  __attribute__((unused)) span_t ahead = {(ulong)from, (ulong)(from + strip.count)};
  if (in_column(CHANNELS) == CHANNELS && in_y >= 0 && in_y < height()) {
    in_streams(FETCH_AHEAD);
  }
  ahead = (span_t){(ulong)to, (ulong)(to + strip.count)};
  if (out_column(CHANNELS) == CHANNELS && out_y >= 0) {
    out_streams(FETCH_AHEAD);
  }
}

INLINE void filter_strip(ENV, strip_t strip, at_t top, at_t rows) {
  const at_t taps = 2 * radius_y() + 1, reach = radius_x() * CHANNELS;
  for (at_t taken = 0, slot = 0; taken < rows + taps - 1; ++taken, slot = slot + 1 == taps ? 0 : slot + 1) {
    const at_t y = top - radius_y() + taken, back = distance_to_twin(env, y);
    global acc_t* row = strip.ring + slot * pitch();
    if (is_outside(env, y, height())) {
      fill_outside(env, strip.left, strip.count, row);
    } else if (back > 0 && back <= min(taken, taps - 1)) {
      copy_row(strip.ring + (slot - back + (back > slot ? taps : 0)) * pitch(), strip.count, row);
    } else {
      const at_t start = strip.plane * in_plane() + folded(env, y, height()) * in_row();
      fetch_row(env, start, strip.left - reach, strip.count + 2 * reach, reach ? strip.padded : row);
      ask_for_rows(env, strip, y + 1, y - radius_y());
      if (reach) filter_across(env, strip, row);
    }
    const bool is_full = taken >= taps - 1;
    const global acc_t* results = taps > 1 ? filter_down(env, strip, slot, is_full) : row;
    if (is_full)
      store_row(env, results, strip.plane * out_plane() + (y - radius_y()) * out_row(), strip.left, strip.count);
  }
}

KERNEL filter_pieces(PARAMS, global acc_t* rooms) {
  BEGIN;
  strip_t strip = {.results = rooms + GROUP_ID * room()};
  // What lies past a strip's end is computed too, and subnormal leftovers there would be slow.
  for (at_t i = 0; i < room(); ++i) strip.results[i] = 0;
  strip.running = strip.results + pitch();
  strip.padded = strip.running + pitch();
  strip.spare = strip.padded + padded();
  strip.ring = strip.spare + padded();
  const span_t span = span_of(GROUP_ID, (ulong)pieces(), GROUPS, 1);
  const at_t across = (width() * CHANNELS + piece() - 1) / piece();
  for (at_t index = (at_t)span.begin, rows = 0; index < (at_t)span.end; index += rows) {
    strip.plane = index / height() / across;
    strip.left = index / height() % across * piece();
    strip.count = min(width() * CHANNELS - strip.left, piece());
    rows = min(height() - index % height(), (at_t)span.end - index);
    filter_strip(env, strip, index % height(), rows);
  }
}
