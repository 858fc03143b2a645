#define IS_COUNTED(row) (counts_load(row) != 0)
#include "expand/path.cl"
#include "lib/two_passes.cl"

KERNEL sum_tiles(PARAMS, global ulong* sums, ulong tiles) {
  BEGIN;
  const span_t span = span_of(GROUP_ID, tiles, GROUPS, 1);
  for (ulong tile = span.begin; tile < span.end; ++tile) {
    // In halves, the sum needs no check until its end, and is vectorised.
    ulong low = 0, high = 0;
    for (ulong row = tile * tile_rows(), end = min(row + tile_rows(), size()); row < end; ++row) {
      const ulong count = counts_load(row);
      low += (uint)count;
      high += count >> 32;
    }
    sums[tile] = high >> 31 ? MOST : add_counts(high << 32, low);
  }
}

KERNEL expand(PARAMS) {
  BEGIN;
  const span_t steps = own_steps(env);
  for (ulong tile = tile_at(env, steps.begin); is_reached(env, steps, tile); ++tile) {
    const span_t outputs = outputs_among(env, steps, tile);
    const ulong first = start() + outputs_before(env, tile), rows = min((tile + 1) * tile_rows(), size());
    ulong done = 0;
    for (ulong piece = tile * tile_rows(); done < outputs.end && piece < rows; piece += 64) {
      // Only one branch for each piece depends on the rows that have no outputs.
      for (ulong busy = flags_of(env, piece, min(rows - piece, 64UL)); busy;) {
        const ulong row = piece + take_lowest(&busy), count = counts_load(row), end = min(done + count, outputs.end);
        SCALAR for (ulong at = max(done, outputs.begin); at < end; ++at) out_store(first + at, make(row, at - done));
        done += count;
      }
    }
  }
}
