// A GPU's radix sort. After the digits have been counted, each pass reads and writes the data once. A tile learns where
// its runs go by looking back at the tiles before it.
#include "radix_sort/count.cl"

// Where a pass reads or writes. If `interleaved`, `at.keys` is an array of pairs.
typedef struct {
  arrays_t at;
  bool interleaved;
} side_t;

#if WRITES_KEYS
// Keys of a byte are not moved: see `write_keys`.
#define store_item(to, i, item) ((to).values[i] = (item).value)
#endif

#if INTERLEAVED
INLINE item_t load_from(arrays_t from, bool interleaved, size_t i) {
  return interleaved ? item_of(((global pair_t*)from.keys)[i]) : load_item(from, i);
}

INLINE void store_to(arrays_t to, bool interleaved, size_t i, item_t item) {
  if (interleaved) {
    ((global pair_t*)to.keys)[i] = pair_of(item);
  } else {
    store_item(to, i, item);
  }
}
#else
#define load_from(from, interleaved, i) ((void)interleaved, load_item(from, i))
#define store_to(to, interleaved, i, item) ((void)interleaved, store_item(to, i, item))
#endif

// The rows that a look-back reads at once. Short tiles all start together, and must look further. Atomics cost more
// than loads.
#define DEPTH(rows) (PTX_SIGNALS && (rows) * (KEY_BYTES + VALUE_BYTES) <= 160 ? 8 : (rows) <= 8 ? 4 : 2)
#define LONG_TILE 8192
#define STORES_RUNS (VALUE_BYTES && PASSES > 1 && TILE >= LONG_TILE)

typedef struct {
  tile_t tile;
  counters_t counters LINE_ALIGNED;
  position_t shifts[DIGITS];               // An item's output position, less its position in the tile.
  ushort2 runs[STORES_RUNS ? DIGITS : 1];  // Where each digit starts in the tile, and its count.
  picker_t picker;
  uint pass;
  uint index;  // Of the tile.
  uint uneven;
  uint first_digit;
  uint missing;  // A tile that has not said its counts in time.
} shared_t;

INLINE void load_items(item_t* items, uint rows, arrays_t from, bool interleaved, size_t first, uint valid,
                       bits_t flip) {
  first += first_of_member(rows);
  if (valid == GROUP * rows) {
    EACH_ROW(row) items[row] = load_from(from, interleaved, first + TEAM * row);
  } else {
    const int left = (int)valid - (int)first_of_member(rows);
    EACH_ROW(row) {
      items[row] = padding_item(flip);
      if (TEAM * (int)row < left) items[row] = load_from(from, interleaved, first + TEAM * row);
    }
  }
}

INLINE void store_one(arrays_t to, bool interleaved, const local shared_t* shared, picker_t picker, uint i) {
  const item_t item = tile_item(&shared->tile, i);
  store_to(to, interleaved, (position_t)(shared->shifts[digit_of(item.key, picker)] + i), item);
}

INLINE void store_items(arrays_t to, bool interleaved, const local shared_t* shared, uint rows, uint valid) {
  const picker_t picker = fresh_picker(&shared->picker);
  if (valid == GROUP * rows) {
    EACH_ROW(row) {
      store_one(to, interleaved, shared, picker, WARP_SIZE ? first_of_member(rows) + TEAM * row : LID + GROUP * row);
    }
  } else {
    for (uint i = LID; i < valid; i += GROUP) store_one(to, interleaved, shared, picker, i);
  }
}

// Two arrays make for short runs, so it pays to write run by run, with stores that start at the edge of a sector.
INLINE void store_runs(arrays_t to, const local shared_t* shared) {
  for (uint digit = LID / TEAM; digit < DIGITS; digit += TEAMS) {
    const uint start = shared->runs[digit].x, count = shared->runs[digit].y;
    const position_t position = shared->shifts[digit] + start;
    const uint skew = (uint)((size_t)(to.keys + position) / KEY_BYTES) % 8;
    for (uint done = 0; done < skew + count; done += 2 * TEAM) {
      const uint i = done + MEMBER - skew, j = i + TEAM;  // They wrap around in the members before the run.
      item_t first = {0}, second = {0};
      if (i < count) first = tile_item(&shared->tile, start + i);
      if (j < count) second = tile_item(&shared->tile, start + j);
      if (i < count) store_item(to, position + i, first);
      if (j < count) store_item(to, position + j, second);
    }
  }
}

// Says a whole tile's counts in its place, unless it has by now.
INLINE void count_for(uint tile, local shared_t* shared, uint rows, side_t from, uint own_digit,
                      global position_t* columns, const global position_t* starts) {
  local uint* bins = shared->counters.of_team[0];
  EACH_DIGIT(k) bins[own_digit ^ k] = 0;
  sync_group();
  if (LID == 0) shared->missing = NO_TILE;
  const picker_t picker = fresh_picker(&shared->picker);
  for (uint i = LID; i < GROUP * rows; i += GROUP)
    increment(bins, digit_of(load_from(from.at, from.interleaved, (size_t)tile * (GROUP * rows) + i).key, picker));
  sync_group();
  EACH_DIGIT(k) offer_position(columns + (size_t)tile * DIGITS + k, first_word(tile, bins[own_digit ^ k], starts[k]));
}

// `columns` and `starts` are this work-item's, in the table's first row and in the ledger.
INLINE void sweep_tile(local shared_t* shared, uint rows, side_t from, side_t to, ulong n, bits_t flip, uint own_digit,
                       global position_t* columns, const global position_t* starts) {
  const uint tile = shared->index;
  const size_t first = (size_t)tile * (GROUP * rows);
  const uint valid = valid_count(first, n, GROUP * rows);
  global position_t* words = columns + (size_t)tile * DIGITS;
  position_t positions[DIGITS_EACH];
  EACH_DIGIT(k) positions[k] = tile ? 0 : starts[k];
  item_t items[ITEMS];
  if (SPECIALISES && from.interleaved) {
    load_items(items, rows, from.at, true, first, valid, flip);
  } else {
    load_items(items, rows, from.at, !SPECIALISES && from.interleaved, first, valid, flip);
  }

  uint counts[DIGITS_EACH], in_tile[DIGITS_EACH];
  count_digits(items, rows, fresh_picker(&shared->picker), own_digit, &shared->counters, counts);
  EACH_DIGIT(k) store_position(words + k, first_word(tile, counts[k], positions[k]));
  scan_counters(counts, own_digit, &shared->counters, in_tile);
  place_items(&shared->tile, items, rows, &shared->picker, &shared->counters);
  while (true) {
    EACH_DIGIT(k) {
      // This late, the earlier tiles have had time to publish.
      uint missing = NO_TILE;
      if (tile) positions[k] = look_back(columns + k, tile, DEPTH(rows), &missing);
      if (tile && missing == NO_TILE) store_position(words + k, INCLUSIVE + positions[k] + counts[k]);
      if (missing != NO_TILE) atomic_min(&shared->missing, missing);
      shared->shifts[own_digit ^ k] = positions[k] - in_tile[k];
      if (STORES_RUNS) {
        shared->runs[own_digit ^ k] = (ushort2)((ushort)in_tile[k], (ushort)counts[k]);
        if (counts[k] > 4 * rows || valid < GROUP * rows) shared->uneven = true;
      }
    }
    sync_group();
    if (PROGRESS || shared->missing == NO_TILE) break;
    count_for(shared->missing, shared, rows, from, own_digit, columns, starts);
  }

  if (to.interleaved) {
    store_items(to.at, true, shared, rows, valid);
  } else if (STORES_RUNS && GROUP * rows >= LONG_TILE && !shared->uneven) {
    store_runs(to.at, shared);
  } else {
    store_items(to.at, false, shared, rows, valid);
  }
}

// Sorted keys of a byte follow from where each digit starts, so a tile overwrites its own in whole lines.
INLINE void write_keys(global keys_t* keys, ulong first, ulong end, bits_t flip, const global position_t* starts,
                       local uint* first_digit) {
  for (uint digit = LID; digit < DIGITS; digit += GROUP) {
    if (starts[digit] <= first && (digit == DIGITS - 1 || starts[digit + 1] > first)) *first_digit = digit;
  }
  sync_group();
  for (uint digit = *first_digit; first < end; ++digit) {
    const uint count = valid_count(first, digit < DIGITS - 1 ? min((ulong)starts[digit + 1], end) : end, TILE);
    for (uint i = LID; i < count; i += GROUP) keys[first + i] = (keys_t)(digit ^ flip);
    first += count;
  }
}

// A group for each tile of `joined` passes: for small sizes, a launch costs more than waiting for the pass before.
// The spare buffers hold keys and values or, if INTERLEAVED, two arrays of pairs. With WRITES_KEYS, the values start
// in theirs.
KERNEL sweep(PARAMS, global keys_t* spare, global values_t* other_spare, global ledger_t* ledger, uint first_pass,
             uint joined) {
  BEGIN;
  local shared_t shared LINE_ALIGNED;
  const uint tiles = TILES;
  if (GROUP_ID >= tiles * joined) return;
  const uint passes = ledger->passes;
  if (LID == 0) {
    // Tiles are dealt in starting order, so a group only ever waits for groups that have started.
    const uint ticket = take_ticket_among(&ledger->tickets[first_pass], tiles * joined);
    const uint mine = first_pass + (ticket < tiles ? 0 : ticket / tiles);
    shared.pass = mine;
    shared.index = ticket - (mine - first_pass) * tiles;
    shared.picker = picker_for(mine);
    shared.uneven = false;
    shared.missing = NO_TILE;
#if PROGRESS
    if (mine > first_pass && runs_pass(passes, mine))
      wait_for_count(ledger->finished_tiles, passes_before(passes, mine) * tiles);
#endif
  }
  sync_group_globally();
  const uint pass = shared.pass;
  if (!runs_pass(passes, pass)) return;

  const uint done = passes_before(passes, pass);
  const bool returning = done % 2, is_last = passes >> pass == 1;
  const arrays_t user = USER_ARRAYS, away = arrays(spare, other_spare);
#if WRITES_KEYS
  const side_t from = {arrays(user.keys, away.values), false}, to = {user, false};
#else
  const arrays_t halfway = INTERLEAVED ? arrays((global keys_t*)other_spare, 0) : user;
  const side_t from = {either(done == 0, user, either(returning, away, halfway)), INTERLEAVED && done > 0};
  const side_t to = {either(returning, either(is_last, user, halfway), away), INTERLEAVED && !is_last};
#endif

  global position_t* columns = own_columns(ledger, returning ? tiles : 0);
  const global position_t* starts = ledger->starts[pass] + LID * DIGITS_EACH;
  if (!is_last) EACH_DIGIT(k) own_columns(ledger, (returning ? 0 : tiles) + shared.index)[k] = 0;
  const uint own_digit = first_own_digit(flip(), pass);
  const bool moves_items = !WRITES_KEYS || VALUE_BYTES > 0;
  if (moves_items && SPECIALISES && IS_SHORT) {
    sweep_tile(&shared, SHORT_ITEMS, from, to, size(), flip(), own_digit, columns, starts);
  } else if (moves_items) {
    sweep_tile(&shared, !SPECIALISES && IS_SHORT ? SHORT_ITEMS : ITEMS, from, to, size(), flip(), own_digit, columns,
               starts);
  }
#if WRITES_KEYS
  const ulong length = IS_SHORT ? GROUP * SHORT_ITEMS : TILE, first = shared.index * length;
  write_keys(user.keys, first, min(first + length, size()), flip(), ledger->starts[0], &shared.first_digit);
#endif
#if PROGRESS
  if (joined > 1 && !is_last) {
    sync_group_globally();
    if (LID == 0) {
      device_fence();
      atomic_inc(ledger->finished_tiles);
    }
  }
#endif
}
