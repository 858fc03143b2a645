// NVIDIA's radix sort: one launch counts all digits, then each pass reads and writes the data once. A tile learns where
// its runs go by looking back at the tiles before it.
#include "radix_sort/warp.cl"

// All zero between sorts.
typedef struct {
  uint finished;
  position_t counts[DIGITS][PASSES];
} totals_t;

// After the ledger come two tables, which the passes use in turn. A table has a row for each tile and a column for each
// work-item. A word is 0 until it is known, then the tile's count plus 1, then INCLUSIVE plus where its run ends.
typedef struct {
  uint passes;
  uint tickets[31];
  uint finished_tiles[32];       // The first counts. Its line is its own, since groups poll it.
  position_t starts[8][DIGITS];  // Also keeps a look-back's reads before the first table within the buffer.
} ledger_t;

#define INCLUSIVE 0x10000u

// A pending size that turns out small gets short tiles, so that it still spreads over the device.
#define IS_SHORT (SHORT_ITEMS < ITEMS && size() <= short_size())
#define TILES ((uint)(IS_SHORT ? divide_up(size(), GROUP * SHORT_ITEMS) : divide_up(size(), TILE)))

INLINE global position_t* table_row(global ledger_t* ledger, size_t row) {
  return (global position_t*)(ledger + 1) + row * DIGITS;
}

INLINE uint digit_of_work_item(bits_t flip, uint pass) { return LID ^ (uint)(flip >> 8 * pass) % DIGITS; }

// ---- Counting ----

#define COPIES (32 / PASSES)
#define KEYS_IN_QUAD (16 / KEY_BYTES)
#define QUADS 8

// The bins are [digit][pass][copy]. Lanes take the passes in rotated order, so that each has a bank to itself.
INLINE void tally(bits_t key, local uint* bins) {
  const bits_t ordinal = ordinal_of(key, 0);
  UNROLL for (uint step = 0; step < PASSES; ++step) {
    const uint pass = (LANE + step) % PASSES;
    increment(bins + pass * COPIES + LANE / PASSES, 32 * selected_byte(ordinal, byte_selector(pass)));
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

// Turns the totals into the digits' starting positions and the passes to run, and clears them.
INLINE void open_ledger(global ledger_t* ledger, global totals_t* totals, ulong n, bits_t flip, local uint* room) {
  position_t counts[PASSES];
  UNROLL for (uint pass = 0; pass < PASSES; ++pass) {
    counts[pass] = load_position(&totals->counts[digit_of_work_item(flip, pass)][pass]);
  }
  local uint* constant_passes = room + 2 * PASSES * WARPS;
  if (LID == 0) *constant_passes = 0;
  UNROLL for (uint pass = 0; pass < PASSES; ++pass) {
    totals->counts[digit_of_work_item(flip, pass)][pass] = 0;
    const uint low = WIDE ? (uint)counts[pass] % (1 << 24) : (uint)counts[pass];
    ulong start = sum_before(low, room + pass * WARPS);
    if (WIDE) start += (ulong)sum_before((uint)(counts[pass] >> 24), room + (PASSES + pass) * WARPS) << 24;
    ledger->starts[pass][LID] = (position_t)start;
    if (counts[pass] == n) atomic_or(constant_passes, 1u << pass);
  }
  sync_group();
  if (LID < PASSES) ledger->tickets[LID] = ledger->finished_tiles[LID] = 0;
  if (LID == 0) ledger->passes = passes_to_run(*constant_passes ^ ((1u << PASSES) - 1));
}

// Any number of groups. Also clears the first table.
KERNEL count_all_digits(PARAMS, global totals_t* totals, global ledger_t* ledger) {
  BEGIN;
  local uint bins[DIGITS * 32] LINE_ALIGNED;
  local uint ticket[1];
  if (size() == 0) return;
  for (uint i = LID; i < DIGITS * 8; i += GROUP) ((local uint4*)bins)[i] = 0;
  const uint tiles = TILES;
  for (uint tile = GROUP_ID; tile < tiles; tile += GROUPS) table_row(ledger, tile)[LID] = 0;
  sync_group();
  tally_keys(sorted_keys_data(), size(), bins);
  sync_group();
  for (uint i = LID; i < DIGITS * PASSES; i += GROUP) {
    uint count = 0;
    UNROLL for (uint copy = 0; copy < COPIES; ++copy)
      count += bins[i * COPIES + (copy + i / PASSES) % COPIES];
    if (count) add_position(&totals->counts[i / PASSES][i % PASSES], count);
  }
  device_fence();
  sync_group();
  if (LID == 0) {
    *ticket = take_ticket(&totals->finished);
    device_fence();
  }
  sync_group();
  if (*ticket == GROUPS - 1) open_ledger(ledger, totals, size(), flip(), bins);
}

// ---- A pass ----

// Where the run of the tile above `word` ends. Reads `depth` rows at a time.
INLINE position_t look_back(const global position_t* word, uint depth) {
  position_t sum = 0;
  for (uint polls = 0;; count_poll(&polls)) {
    position_t words[8], last = 0;
    UNROLL for (uint i = 0; i < 8; ++i) {
      if (i < depth) words[i] = load_position(word - (i + 1) * DIGITS);
    }
    bool counting = true;
    UNROLL for (uint i = 0; i < 8; ++i) {
      if (i < depth) {
        if (counting) last = words[i];
        counting = counting && words[i] - 1 < INCLUSIVE - 1;
        if (counting) sum += words[i] - 1, word -= DIGITS;
      }
    }
    if (last >= INCLUSIVE) return sum + last - INCLUSIVE;
  }
}

// Where a pass reads or writes. If `interleaved`, `at.keys` is an array of pairs.
typedef struct {
  arrays_t at;
  bool interleaved;
} side_t;

#if PASSES == 1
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

typedef struct {
  tile_t tile;
  counters_t counters LINE_ALIGNED;
  position_t shifts[DIGITS];  // An item's output position, less its position in the tile.
  ushort2 runs[DIGITS];       // Where each digit starts in the tile, and its count.
  picker_t picker;
  uint pass;
  uint index;  // Of the tile.
  uint uneven;
  uint first_digit;
} shared_t;

INLINE void load_items(item_t* items, uint rows, arrays_t from, bool interleaved, size_t first, uint valid,
                       bits_t flip) {
  first += first_of_lane(rows);
  if (valid == GROUP * rows) {
    EACH_ROW(row) items[row] = load_from(from, interleaved, first + 32 * row);
  } else {
    const int left = (int)valid - (int)first_of_lane(rows);
    EACH_ROW(row) {
      items[row] = padding_item(flip);
      if (32 * (int)row < left) items[row] = load_from(from, interleaved, first + 32 * row);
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
    EACH_ROW(row) store_one(to, interleaved, shared, picker, first_of_lane(rows) + 32 * row);
  } else {
    for (uint i = LID; i < valid; i += GROUP) store_one(to, interleaved, shared, picker, i);
  }
}

// Two arrays make for short runs, so it pays to write run by run, with stores that start at the edge of a sector.
INLINE void store_runs(arrays_t to, const local shared_t* shared) {
  for (uint digit = WARP; digit < DIGITS; digit += WARPS) {
    const uint start = shared->runs[digit].x, count = shared->runs[digit].y;
    const position_t position = shared->shifts[digit] + start;
    const uint skew = (uint)((size_t)(to.keys + position) / KEY_BYTES) % 8;
    for (uint done = 0; done < skew + count; done += 64) {
      const uint i = done + LANE - skew, j = i + 32;  // They wrap around in the lanes before the run.
      item_t first = {0}, second = {0};
      if (i < count) first = tile_item(&shared->tile, start + i);
      if (j < count) second = tile_item(&shared->tile, start + j);
      if (i < count) store_item(to, position + i, first);
      if (j < count) store_item(to, position + j, second);
    }
  }
}

// `word` is this work-item's in the tile's row. `start` points to where its digit starts in the whole output.
INLINE void sweep_tile(local shared_t* shared, uint rows, side_t from, side_t to, ulong n, bits_t flip, uint my_digit,
                       global position_t* word, const global position_t* start) {
  const uint tile = shared->index;
  const size_t first = (size_t)tile * (GROUP * rows);
  const uint valid = valid_count(first, n, GROUP * rows);
  position_t position = tile ? 0 : *start;
  item_t items[ITEMS];
  if (from.interleaved) {
    load_items(items, rows, from.at, true, first, valid, flip);
  } else {
    load_items(items, rows, from.at, false, first, valid, flip);
  }

  const uint count = count_digits(items, rows, fresh_picker(&shared->picker), my_digit, &shared->counters);
  store_position(word, tile ? count + 1 : INCLUSIVE + position + count);
  const uint start_in_tile = scan_counters(count, my_digit, &shared->counters);
  place_items(&shared->tile, items, rows, &shared->picker, &shared->counters);
  if (tile) {
    // This late, the earlier tiles have had time to publish. Short tiles all start together, and must look further.
    position = look_back(word, rows * (KEY_BYTES + VALUE_BYTES) <= 160 ? 8 : 2);
    store_position(word, INCLUSIVE + position + count);
  }
  shared->shifts[my_digit] = position - start_in_tile;
  if (VALUE_BYTES) {
    shared->runs[my_digit] = (ushort2)((ushort)start_in_tile, (ushort)count);
    if (count > 4 * rows || valid < GROUP * rows) shared->uneven = true;
  }
  sync_group();

  if (to.interleaved) {
    store_items(to.at, true, shared, rows, valid);
  } else if (VALUE_BYTES && PASSES > 1 && rows >= 32 && !shared->uneven) {
    store_runs(to.at, shared);
  } else {
    store_items(to.at, false, shared, rows, valid);
  }
}

// Sorted keys of a byte follow from where each digit starts, so a tile overwrites its own in whole lines.
INLINE void write_keys(global keys_t* keys, ulong first, ulong end, bits_t flip, const global position_t* starts,
                       local uint* first_digit) {
  if (starts[LID] <= first && (LID == DIGITS - 1 || starts[LID + 1] > first)) *first_digit = LID;
  sync_group();
  for (uint digit = *first_digit; first < end; ++digit) {
    const uint count = valid_count(first, digit < DIGITS - 1 ? min((ulong)starts[digit + 1], end) : end, TILE);
    for (uint i = LID; i < count; i += GROUP) keys[first + i] = (keys_t)(digit ^ flip);
    first += count;
  }
}

// A group for each tile of `joined` passes: for small sizes, a launch costs more than waiting for the pass before.
// The spare buffers hold keys and values or, if INTERLEAVED, two arrays of pairs. With keys of a byte, the values
// start in theirs.
KERNEL sweep(PARAMS, global keys_t* spare, global values_t* other_spare, global ledger_t* ledger, uint first_pass,
             uint joined) {
  BEGIN;
  local shared_t shared LINE_ALIGNED;
  const uint tiles = TILES;
  if (GROUP_ID >= tiles * joined) return;
  const uint passes = ledger->passes;
  if (LID == 0) {
    // Tiles are dealt in starting order, so a group only ever waits for groups that are running.
    const uint ticket = atomic_inc(&ledger->tickets[first_pass]);
    const uint mine = first_pass + (ticket < tiles ? 0 : ticket / tiles);
    shared.pass = mine;
    shared.index = ticket - (mine - first_pass) * tiles;
    shared.picker.selector = byte_selector(mine);
    shared.picker.magnitude_bits = MAGNITUDE_BITS;
    shared.uneven = false;
    if (mine > first_pass && runs_pass(passes, mine))
      wait_for_count(ledger->finished_tiles, passes_before(passes, mine) * tiles);
  }
  sync_group();
  const uint pass = shared.pass;
  if (!runs_pass(passes, pass)) return;

  const uint done = passes_before(passes, pass);
  const bool returning = done % 2, is_last = passes >> pass == 1;
  const arrays_t user = USER_ARRAYS, away = arrays(spare, other_spare);
#if PASSES == 1
  const side_t from = {arrays(user.keys, away.values), false}, to = {user, false};
#else
  const arrays_t halfway = INTERLEAVED ? arrays((global keys_t*)other_spare, 0) : user;
  const side_t from = {either(done == 0, user, either(returning, away, halfway)), INTERLEAVED && done > 0};
  const side_t to = {either(returning, either(is_last, user, halfway), away), INTERLEAVED && !is_last};
#endif

  global position_t* word = table_row(ledger, (returning ? tiles : 0) + shared.index) + LID;
  if (!is_last) table_row(ledger, (returning ? 0 : tiles) + shared.index)[LID] = 0;
  const uint my_digit = digit_of_work_item(flip(), pass);
  const bool moves_items = PASSES > 1 || VALUE_BYTES > 0;
  if (moves_items && IS_SHORT) {
    sweep_tile(&shared, SHORT_ITEMS, from, to, size(), flip(), my_digit, word, &ledger->starts[pass][LID]);
  } else if (moves_items) {
    sweep_tile(&shared, ITEMS, from, to, size(), flip(), my_digit, word, &ledger->starts[pass][LID]);
  }
  if (PASSES == 1) {
    const ulong length = IS_SHORT ? GROUP * SHORT_ITEMS : TILE, first = shared.index * length;
    write_keys(user.keys, first, min(first + length, size()), flip(), ledger->starts[0], &shared.first_digit);
  }
  if (joined > 1 && !is_last) {
    sync_group();
    if (LID == 0) {
      device_fence();
      atomic_inc(ledger->finished_tiles);
    }
  }
}
