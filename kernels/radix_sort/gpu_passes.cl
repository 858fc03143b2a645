// The portable radix sort. A pass is three launches: count each span's digits, scan the counts, scatter each span.
#include "radix_sort/group.cl"

typedef struct {
  position_t passes;  // Set by the first scan.
  position_t totals[DIGITS];
} ledger_t;

// After the ledger come the counts: a row for each digit, a column for each span. One more row has the passes in which
// a span's keys vary.
INLINE global position_t* counts_of(global ledger_t* ledger) { return (global position_t*)(ledger + 1); }

#define COPIES 8

INLINE uint digit_of(bits_t key, bits_t flip, uint pass) { return (uint)(ordinal_of(key, flip) >> 8 * pass) % DIGITS; }

INLINE uint nonzero_bytes(bits_t bits) {
  uint mask = 0;
  for (uint byte = 0; byte < KEY_BYTES; ++byte) mask |= (uint)((bits >> 8 * byte & 255) != 0) << byte;
  return mask;
}

KERNEL count_digits(PARAMS, const global keys_t* spare_keys, global ledger_t* ledger, uint pass) {
  BEGIN;
  local uint bins[DIGITS * COPIES];
  local uint varying;
  const uint passes = pass ? (uint)ledger->passes : 1;
  const global keys_t* keys = passes_before(passes, pass) % 2 ? spare_keys : sorted_keys_data();
  const span_t span = span_of(GROUP_ID, size(), GROUPS, TILE);
  if (!runs_pass(passes, pass) || span.begin == span.end) return;

  for (uint i = LID; i < DIGITS * COPIES; i += GROUP) bins[i] = 0;
  if (LID == 0) varying = 0;
  sync_group();
  const bits_t any_ordinal = ordinal_of(keys[0], 0);
  bits_t differences = 0;
  for (ulong first = span.begin + LID; first < span.end; first += TILE) {
    const uint valid = valid_count(first, span.end, TILE);
    bits_t mine[ITEMS];
    UNROLL_ITEMS for (uint i = 0; i < ITEMS; ++i) mine[i] = i * GROUP < valid ? keys[first + i * GROUP] : 0;
    UNROLL_ITEMS for (uint i = 0; i < ITEMS; ++i) {
      if (i * GROUP < valid) {
        atomic_inc(&bins[digit_of(mine[i], flip(), pass) * COPIES + LID % COPIES]);
        differences |= ordinal_of(mine[i], 0) ^ any_ordinal;
      }
    }
  }
  if (pass == 0) atomic_or(&varying, nonzero_bytes(differences));
  sync_group();
  for (uint digit = LID; digit < DIGITS; digit += GROUP) {
    uint count = 0;
    for (uint copy = 0; copy < COPIES; ++copy) count += bins[digit * COPIES + copy];
    counts_of(ledger)[digit * GROUPS + GROUP_ID] = count;
  }
  if (LID == 0) counts_of(ledger)[DIGITS * GROUPS + GROUP_ID] = varying;
}

// A group for each digit.
KERNEL scan_counts(PARAMS, global ledger_t* ledger, uint spans, uint pass) {
  BEGIN;
  local sums_t sums;
  local uint varying;
  if (pass && !runs_pass((uint)ledger->passes, pass)) return;
  const span_t mine = span_of(LID, filled_spans(size(), spans, TILE), GROUP, 1);
  global position_t* counts = counts_of(ledger) + GROUP_ID * spans;
  const bool chooses_passes = pass == 0 && GROUP_ID == 0;

  if (LID == 0) varying = 0;
  position_t sum = 0;
  for (ulong i = mine.begin; i < mine.end; ++i) sum += counts[i];
  const prefix_t prefix = sum_over_group(sum, &sums);
  sum = prefix.before;
  for (ulong i = mine.begin; i < mine.end; ++i) {
    const position_t count = counts[i];
    counts[i] = sum;
    sum += count;
    if (chooses_passes) atomic_or(&varying, (uint)counts_of(ledger)[DIGITS * spans + i]);
  }
  sync_group();
  if (LID == 0) ledger->totals[GROUP_ID] = prefix.total;
  if (LID == 0 && chooses_passes) ledger->passes = passes_to_run(varying);
}

// Where the runs of a sorted tile go.
typedef struct {
  position_t next[DIGITS];   // The output position of the span's next item with the digit.
  position_t shift[DIGITS];  // An item's output position, less its position in the tile.
  ushort end[DIGITS];        // Where the digit's run ends in the tile, or 0 if it has none.
} runs_t;

INLINE void start_runs(local runs_t* runs, global ledger_t* ledger, local sums_t* sums) {
  const span_t mine = span_of(LID, DIGITS, GROUP, 1);
  position_t sum = 0;
  for (ulong digit = mine.begin; digit < mine.end; ++digit) sum += ledger->totals[digit];
  sum = sum_over_group(sum, sums).before;
  for (ulong digit = mine.begin; digit < mine.end; ++digit) {
    runs->next[digit] = sum + counts_of(ledger)[digit * GROUPS + GROUP_ID];
    runs->end[digit] = 0;
    sum += ledger->totals[digit];
  }
}

INLINE void store_runs(arrays_t to, const local tile_t* tile, uint valid, local runs_t* runs, bits_t flip, uint pass) {
  UNROLL_ITEMS for (uint row = 0; row < ITEMS; ++row) {
    const uint i = row * GROUP + LID;
    const uint digit = digit_of(tile_item(tile, i).key, flip, pass);
    const uint previous = i ? digit_of(tile_item(tile, i - 1).key, flip, pass) : DIGITS;
    if (digit != previous) {
      runs->shift[digit] = runs->next[digit] - i;
      if (i) runs->end[previous] = (ushort)i;
    }
    if (i == TILE - 1) runs->end[digit] = TILE;
  }
  sync_group();
  UNROLL_ITEMS for (uint row = 0; row < ITEMS; ++row) {
    const uint i = row * GROUP + LID;
    const item_t item = tile_item(tile, i);
    const position_t position = runs->shift[digit_of(item.key, flip, pass)] + i;
    if (i < valid) store_item(to, position, item);
  }
  for (uint digit = LID; digit < DIGITS; digit += GROUP) {
    if (runs->end[digit]) runs->next[digit] = runs->shift[digit] + runs->end[digit];
    runs->end[digit] = 0;
  }
}

KERNEL scatter_spans(PARAMS, global keys_t* spare_keys, global values_t* spare_values, global ledger_t* ledger,
                     uint pass) {
  BEGIN;
  local tile_t tile LINE_ALIGNED;
  local counters_t counters LINE_ALIGNED;
  local sums_t sums;
  local runs_t runs;
  const span_t span = span_of(GROUP_ID, size(), GROUPS, TILE);
  if (!runs_pass((uint)ledger->passes, pass) || span.begin == span.end) return;
  const bool returning = passes_before((uint)ledger->passes, pass) % 2;
  const arrays_t user = USER_ARRAYS, spare = arrays(spare_keys, spare_values);

  start_runs(&runs, ledger, &sums);
  for (ulong first = span.begin; first < span.end; first += TILE) {
    const uint valid = valid_count(first, span.end, TILE);
    // No barrier is needed here: a work-item overwrites only the items that it has just stored.
    load_tile(&tile, arrays_from(either(returning, spare, user), first), valid, flip());
    sort_tile_by_bits(&tile, 8 * pass, 8 * pass + 8, flip(), &counters, &sums);
    store_runs(either(returning, user, spare), &tile, valid, &runs, flip(), pass);
  }
}
