// A work-item goes down strips of ITEMS columns, whose sources it works out once. It keeps the last two rows of the
// input that it has resized along x.
#include "lib/cache.cl"
#include "resize/source.cl"

typedef struct {
  at_t low[ITEMS], high[ITEMS];
  weight_t share[ITEMS];
  ulong count;
} columns_t;

// With DOWN_FIRST there are fewer rows in the output, so they are blended before they are resized along x.
INLINE in_t load_row(ENV, source_row_t row, ulong column) {
  const in_t first = in_load(row.first.first + column);
  return DOWN_FIRST ? between(env, first, in_load(row.first.second + column), row.second) : first;
}

#if SHUFFLES_LANES

// PoCL's `shuffle` goes through memory.
INLINE float8 pick(const float* sixteen, uint8 lanes) {
#if defined(__AVX2__) && defined(__clang__)
  return select(__builtin_ia32_permvarsf256(vload8(1, sixteen), as_int8(lanes)),
                __builtin_ia32_permvarsf256(vload8(0, sixteen), as_int8(lanes)), lanes < 8);
#else
  return shuffle(vload16(0, sixteen), lanes);
#endif
}

// Pixels are `float`s side by side, and eight of the output depend on no more than 16 of the input. A shuffle of those
// is several times as fast as loading each by itself.
INLINE void resize_row(ENV, const columns_t* columns, source_row_t row, in_t* restrict to) {
  const at_t origin = columns->low[0];
  const ulong length = columns->high[columns->count - 1] - origin + 1;
  float line[2 * ITEMS + 16];
  for (ulong i = 0; i < length; ++i) line[i] = load_row(env, row, origin + i);
  vstore16((float16)0, 0, line + length);
  for (ulong i = 0; i < columns->count; i += 8) {
    const float* near = line + (columns->low[i] - origin);
    const float8 low = pick(near, vload8(0, columns->low + i) - columns->low[i]);
    const float8 high = pick(near, vload8(0, columns->high + i) - columns->low[i]);
    const float8 share = vload8(0, columns->share + i);
    *(float8*)(to + i) = select(low, low + (high - low) * share, share != 0);
  }
}

#else

INLINE void resize_row(ENV, const columns_t* columns, source_row_t row, in_t* restrict to) {
  for (ulong i = 0; i < columns->count; ++i)
    to[i] = between(env, load_row(env, row, columns->low[i]), load_row(env, row, columns->high[i]), columns->share[i]);
}

#endif

// Each row of a strip starts in another page, where the hardware's own prefetch would have to start again.
INLINE void ask_for_rows(ENV, const columns_t* columns, source_row_t next, at_t last_kept, ulong start) {
  __attribute__((unused)) span_t ahead = {start, start + (out_column() == 1 ? columns->count : 0)};
  out_streams(FETCH_AHEAD);
  SCALAR for (uint k = 0; k < 2 * SHUFFLES_LANES; ++k) {
    const ulong row = k ? next.first.second : next.first.first;
    ahead =
        (span_t){row + columns->low[0], row + (row > last_kept ? columns->high[columns->count - 1] : columns->low[0])};
    in_streams(FETCH_AHEAD);
  }
}

INLINE void resize_strip(ENV, ulong left, span_t rows) {
  columns_t columns;
  columns.count = min(width() - left, (ulong)ITEMS);
  SCALAR for (ulong i = 0; i < min(columns.count + 7, (ulong)ITEMS); ++i) {
    const source_column_t column = source_column((at_t)(left + min(i, columns.count - 1)));
    columns.low[i] = column.first.first;
    columns.high[i] = column.first.second;
    columns.share[i] = column.second;
  }
  in_t kept[2][ITEMS] LINE_ALIGNED;
  ulong offsets[2] = {ULONG_MAX, ULONG_MAX};
  for (ulong y = rows.begin; y < rows.end; ++y) {
    const source_row_t row = source_row((at_t)y);
    const uint low = offsets[1] == row.first.first;
    const ulong start = y * out_row() + left * out_column();
    ask_for_rows(env, &columns, source_row((at_t)min(y + 1, rows.end - 1)), row.first.second, start);
    SCALAR for (uint k = 0; k < (DOWN_FIRST ? 1 : 2); ++k) {
      source_row_t wanted = row;
      if (k) wanted.first.first = row.first.second;
      if (DOWN_FIRST || offsets[low ^ k] != wanted.first.first) resize_row(env, &columns, wanted, kept[low ^ k]);
      offsets[low ^ k] = wanted.first.first;
    }
    for (ulong i = 0; i < columns.count; ++i) {
      const in_t first = kept[low][i];
      out_store(start + i * out_column(), DOWN_FIRST ? first : between(env, first, kept[low ^ 1][i], row.second));
    }
  }
}

KERNEL resize(PARAMS) {
  BEGIN;
  const span_t span = span_of(GROUP_ID, divide_up(width(), ITEMS) * height(), GROUPS, 1);
  for (ulong index = span.begin; index < span.end;) {
    const span_t rows = {index % height(), min(index % height() + span.end - index, (ulong)height())};
    resize_strip(env, index / height() * ITEMS, rows);
    index += rows.end - rows.begin;
  }
}
