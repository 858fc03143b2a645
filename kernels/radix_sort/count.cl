// One launch counts the digits of all passes, and opens the ledger.
#include "radix_sort/ledger.cl"

// All zero between sorts.
typedef struct {
  uint finished;
  position_t counts[DIGITS][PASSES];
} totals_t;

#define COPIES (BANKS / PASSES)
#define KEYS_IN_QUAD (16 / KEY_BYTES)
#define QUADS 8

// The bins are [digit][pass][copy]. Neighbours take the passes in rotated order, so that each has a bank to itself.
INLINE void tally(bits_t key, local uint* bins) {
  const bits_t ordinal = ordinal_of(key, 0);
  UNROLL for (uint step = 0; step < PASSES; ++step) {
    const uint pass = (LID + step) % PASSES;
    increment(bins + pass * COPIES + LID % BANKS / PASSES, BANKS * selected_byte(ordinal, byte_selector(pass)));
  }
}

INLINE void tally_quad(uint4 quad, local uint* bins) {
  const ulong2 halves = as_ulong2(quad);
  UNROLL for (uint bit = 0; bit < 128; bit += 8 * KEY_BYTES) {
    tally((keys_t)((bit < 64 ? halves.x : halves.y) >> bit % 64), bins);
  }
}

INLINE void tally_keys(const global keys_t* keys, ulong n, local uint* bins) {
  const ulong head = min(n, (ulong)(-(size_t)keys % 16 / KEY_BYTES));
  const ulong chunks = (n - head) / (GROUP * QUADS * KEYS_IN_QUAD);
  for (ulong chunk = GROUP_ID; chunk < chunks; chunk += GROUPS) {
    // Backwards, so that the first pass finds its first tiles in the cache.
    const global uint4* from = (const global uint4*)(keys + head) + (chunks - 1 - chunk) * (GROUP * QUADS) + LID;
    uint4 quads[QUADS];
    UNROLL for (uint i = 0; i < QUADS; ++i)
      quads[i] = from[i * GROUP];
    UNROLL for (uint i = 0; i < QUADS; ++i)
      tally_quad(quads[i], bins);
  }
  const ulong body = chunks * (GROUP * QUADS * KEYS_IN_QUAD);
  for (ulong i = get_global_id(0); i < n - body; i += get_global_size(0)) tally(keys[i < head ? i : i + body], bins);
}

typedef struct {
  sums_t sums[WIDE + 1];
  uint constant_passes;
} opening_t;

// Turns the totals into the digits' starting positions and the passes to run, and clears them.
INLINE void open_ledger(global ledger_t* ledger, global totals_t* totals, ulong n, bits_t flip, local opening_t* room) {
  position_t counts[PASSES][DIGITS_EACH];
  UNROLL for (uint pass = 0; pass < PASSES; ++pass) {
    EACH_DIGIT(k) counts[pass][k] = load_position(&totals->counts[first_own_digit(flip, pass) ^ k][pass]);
  }
  if (LID == 0) room->constant_passes = 0;
  UNROLL for (uint pass = 0; pass < PASSES; ++pass) {
    position_t own = 0;
    EACH_DIGIT(k) own += counts[pass][k];
    ulong start = sum_over_group(WIDE ? (uint)own % (1 << 24) : (uint)own, room->sums).before;
#if WIDE
    start += (ulong)sum_over_group((uint)(own >> 24), room->sums + 1).before << 24;
#endif
    EACH_DIGIT(k) {
      totals->counts[first_own_digit(flip, pass) ^ k][pass] = 0;
      ledger->starts[pass][LID * DIGITS_EACH + k] = (position_t)start;
      start += counts[pass][k];
      if (counts[pass][k] == n) atomic_or(&room->constant_passes, 1u << pass);
    }
    sync_group();
  }
  if (LID < PASSES) ledger->tickets[LID] = ledger->finished_tiles[LID] = 0;
  if (LID == 0) ledger->passes = passes_to_run(room->constant_passes ^ ((1u << PASSES) - 1));
}

// Any number of groups. Also clears the first table.
KERNEL count_all_digits(PARAMS, global totals_t* totals, global ledger_t* ledger) {
  BEGIN;
  local uint bins[DIGITS * BANKS] LINE_ALIGNED;
  if (size() == 0) return;
  for (uint i = LID; i < DIGITS * BANKS / 4; i += GROUP) ((local uint4*)bins)[i] = 0;
  const uint tiles = TILES;
  for (uint tile = GROUP_ID; tile < tiles; tile += GROUPS) EACH_DIGIT(k) own_columns(ledger, tile)[k] = 0;
  sync_group();
  tally_keys(sorted_keys_data(), size(), bins);
  sync_group();
  for (uint i = LID; i < DIGITS * PASSES; i += GROUP) {
    uint count = 0;
    UNROLL for (uint copy = 0; copy < COPIES; ++copy)
      count += bins[i * COPIES + (copy + i / PASSES) % COPIES];
    if (count) add_position(&totals->counts[i / PASSES][i % PASSES], (position_t)count);
  }
#if PROGRESS
  local uint ticket;
  local opening_t room;
  if (arrives_last(&totals->finished, &ticket)) open_ledger(ledger, totals, size(), flip(), &room);
#endif
}

#if !PROGRESS
KERNEL finish_counts(PARAMS, global totals_t* totals, global ledger_t* ledger) {
  BEGIN;
  local opening_t room;
  if (size() == 0) return;
  open_ledger(ledger, totals, size(), flip(), &room);
}
#endif
