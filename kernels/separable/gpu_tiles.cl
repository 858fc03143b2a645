// A filter along y and then x, in one pass over memory. A group has ITEMS rows of `tile_width()` samples. Each
// work-item filters a column of those, or of their halo, into local memory, and then a run of one row and channel.
#include "separable/slide.cl"

// Odd, so that the rows lie in different banks.
#define PITCH (GROUP + 1)

INLINE void filter_column(ENV, at_t plane, at_t top, at_t sample, local acc_t* column) {
  const at_t start = plane * in_plane() + in_column(folded_sample(env, sample, width()));
  acc_t results[ITEMS];
  filter_run(env, global_line(start, in_row(), height(), channel_of(sample), top - radius_y()), 2 * radius_y() + 1,
             weights_y(), results);
  const bool is_constant = is_outside(env, sample, width() * CHANNELS);
  UNROLL for (at_t i = 0; i < ITEMS; ++i)
    column[i * PITCH] = is_constant ? outside(channel_of(sample)) : results[i];
}

KERNEL filter_tiles(PARAMS) {
  BEGIN;
  local acc_t halfway[ITEMS * PITCH], tile[ITEMS * PITCH];
  const at_t id = (at_t)LID, left = (at_t)(GROUP_ID % across()) * tile_width();
  const at_t top = (at_t)(GROUP_ID / across() % down()) * ITEMS, plane = (at_t)(GROUP_ID / across() / down());
  filter_column(env, plane, top, left + id - radius_x() * CHANNELS, halfway + id);
  sync_group();

  const at_t run = id / ITEMS, own = id % ITEMS * PITCH + run / CHANNELS * (ITEMS * CHANNELS) + run % CHANNELS;
  if (id < tile_width()) {
    const line_t row = {.is_in_tile = true, .row = halfway + own};
    acc_t results[ITEMS];
    filter_run(env, row, 2 * radius_x() + 1, weights_x(), results);
    UNROLL for (at_t i = 0; i < ITEMS; ++i)
      tile[own + i * CHANNELS] = results[i];
  }
  sync_group();

  if (id >= tile_width() || left + id >= width() * CHANNELS) return;
  const at_t start = plane * out_plane() + out_column(left + id);
  UNROLL for (at_t i = 0; i < ITEMS; ++i) {
    if (top + i < height()) out_store((ulong)(start + (top + i) * out_row()), tile[i * PITCH + id]);
  }
}
