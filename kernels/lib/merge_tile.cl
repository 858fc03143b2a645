// A group's merge of up to TILE elements in LOCAL_BYTES of local memory.
#include "lib/merge_path.cl"
#include "lib/stage_array.cl"

// Outputs for each work-item. One more than its share: an odd stride avoids bank conflicts, and there are work-items
// to spare when two merges run side by side.
#define ITEMS (TILE / GROUP + 1)
#define DECLARE_TILE                                 \
  local uchar tile_memory[LOCAL_BYTES] LINE_ALIGNED; \
  local uchar* const tile = tile_memory

// Fills the tile with `size` > 0 elements. `element` is an expression in their position `p`. Positions past the end
// repeat the last, so that no branch keeps the loads from overlapping. What a merge reads beyond the tile is cleared.
#define STAGE_ELEMENTS(size, element)                                            \
  UNROLL for (uint row = 0; row < TILE / GROUP; ++row) {                         \
    const uint p = min(row * GROUP + LID, (size) - 1);                           \
    TILE_AT((row * GROUP + LID) * VALUE_BYTES) = element;                        \
  }                                                                              \
  for (uint beyond = TILE + LID; beyond <= (GROUP + 1) * ITEMS; beyond += GROUP) \
    TILE_AT(beyond* VALUE_BYTES) = ZERO(value_t);

// The ITEMS outputs of a merge that follow the first `skipped`. Those past its end are junk, read from just beyond the
// pieces and never compared.
INLINE void merge_items(ENV, local uchar* tile, piece_t first, piece_t second, uint skipped, value_t* items) {
  const uint outputs = min(skipped, first.size + second.size);
  FIND_SPLIT(uint, split, outputs, first.size, second.size,
             less(TILE_AT(second.byte + j * VALUE_BYTES), TILE_AT(first.byte + i * VALUE_BYTES)))
  const uint first_end = first.byte + first.size * VALUE_BYTES, second_end = second.byte + second.size * VALUE_BYTES;
  uint i = first.byte + split * VALUE_BYTES, j = second.byte + (outputs - split) * VALUE_BYTES;
  value_t earlier = TILE_AT(i), later = TILE_AT(j);
  UNROLL for (uint k = 0; k < ITEMS; ++k) {
    const bool overtakes = j < second_end && (i >= first_end || less(later, earlier));
    items[k] = overtakes ? later : earlier;
    const uint next = (overtakes ? j : i) + VALUE_BYTES;
    i = overtakes ? i : next;
    j = overtakes ? next : j;
    const value_t fresh = TILE_AT(next);
    earlier = overtakes ? earlier : fresh;
    later = overtakes ? fresh : later;
  }
}

// Replaces the tile by everyone's items. Junk too: behind a branch, the stores would double the registers needed.
INLINE void share_items(local uchar* tile, const value_t* items) {
  sync_group();
  UNROLL for (uint k = 0; k < ITEMS; ++k)
    TILE_AT((LID * ITEMS + k) * VALUE_BYTES) = items[k];
  sync_group();
}

INLINE void store_tile(ENV, local uchar* tile, ulong start, uint size) {
  for (uint i = LID * RUN; i + RUN <= size; i += GROUP * RUN) {
    value_t run[RUN];
    UNROLL for (uint k = 0; k < RUN; ++k)
      run[k] = ((local value_t*)tile)[i + k];
    out_store_run(start + i, run);
  }
  for (uint i = size / RUN * RUN + LID; i < size; i += GROUP) out_store(start + i, TILE_AT(i * VALUE_BYTES));
}

// Merges two pieces, which the whole group can see, into the output from `start` on.
INLINE void merge_and_store(ENV, local uchar* tile, piece_t first, piece_t second, ulong start) {
  value_t items[ITEMS];
  merge_items(env, tile, first, second, LID * ITEMS, items);
  share_items(tile, items);
  store_tile(env, tile, start, first.size + second.size);
}
