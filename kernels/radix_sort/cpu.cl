// The CPU's radix sort. One round splits the keys by their leading bits into buckets, and each bucket is then sorted
// in the cache. Keys too skewed for that get a round for each digit instead, from the lowest up.
//
// Each work-item has a chunk of the data, a row of 2^`bits` counts and a workspace.
#include "lib/cache.cl"
#include "radix_sort/serial.cl"

// A key's digit is `bits` bits, from `shift` up, of how far its ordinal lies into [low, high], leaving out a gap.
typedef struct {
  bits_t low, gap_low, gap_high, high;
  uint shift, bits;
} rule_t;

typedef struct {
  rule_t rule;  // Of the first round.
  uint rounds;
  uint splits;
  uint next_bucket;
} course_t;

#define BLOCK 256
#define SAMPLES 256
#define BUCKET 16384
#define CACHED_BITS 11

INLINE rule_t rule_of_round(const global course_t* course, uint round) {
  rule_t rule = course->rule;
  rule.shift += round * rule.bits;
  return rule;
}

// Volatile, or LLVM works it out again in every turn of every loop that it bounds.
INLINE size_t block_size(ulong first, span_t chunk) {
  const volatile size_t n = valid_count(first, chunk.end, BLOCK);
  return n;
}

INLINE bits_t distance_into(bits_t ordinal, bits_t low, bits_t high) { return min(max(ordinal, low), high) - low; }

// Digits are worked out a block at a time, which the compiler can vectorise.
INLINE void find_digits(ushort* digits, const global keys_t* keys, size_t n, bits_t flip, rule_t rule) {
  for (size_t i = 0; i < n; ++i) {
    const bits_t ordinal = ordinal_of(keys[i], flip);
    const bits_t above_gap = FLOATING ? distance_into(ordinal, rule.gap_high, rule.high) : 0;
    const bits_t offset = distance_into(ordinal, rule.low, rule.gap_low) + above_gap;
    digits[i] = (ushort)(offset >> rule.shift & ((1u << rule.bits) - 1));
  }
}

// Fits the buckets to a sample, the same on every work-item; keys outside its range join the nearest bucket. Between
// the negative and the positive floating-point keys, most exponents go unused: that is the gap.
INLINE rule_t splitting_rule(const global keys_t* keys, ulong n, bits_t flip, uint most_bits) {
  spread_t sides[2] = {empty_spread(), empty_spread()};
  for (ulong i = 0; i < SAMPLES && n; ++i) {
    const global keys_t* key = keys + (n - 1) * i / (SAMPLES - 1);
    widen_spread(&sides[FLOATING && ordinal_of(*key, flip) > (INFINITY_BITS ^ flip)], key, 1, flip, 0);
  }
  rule_t rule = {sides[0].low, sides[0].high, sides[1].low, sides[1].high, 0, 0};
  if (rule.gap_high > rule.high) rule.gap_high = rule.high = rule.gap_low;
  if (rule.low > rule.gap_low) rule.low = rule.gap_low = rule.gap_high;
  rule.bits = min(most_bits, max(bit_width(n / BUCKET / 2), 8u));
  rule.shift = max(bit_width(rule.gap_low - rule.low + (rule.high - rule.gap_high)), rule.bits) - rule.bits;
  return rule;
}

INLINE spread_t count_chunk(global position_t* restrict counts, const global keys_t* keys, span_t chunk, bits_t flip,
                            rule_t rule) {
  spread_t spread = empty_spread();
  for (uint digit = 0; digit < 1u << rule.bits; ++digit) counts[digit] = 0;
  for (ulong first = chunk.begin; first < chunk.end; first += BLOCK) {
    const size_t n = block_size(first, chunk);
    ushort digits[BLOCK];
    read_ahead(keys + first, BLOCK * KEY_BYTES);
    find_digits(digits, keys + first, n, flip, rule);
    widen_spread(&spread, keys + first, n, flip, keys[0]);
    _Pragma("unroll 4") for (size_t i = 0; i < n; ++i) counts[digits[i]] += 1;
  }
  return spread;
}

// Counts the buckets, and leaves the chunk's spread at the start of its workspace.
KERNEL survey(PARAMS, global position_t* counts, global uchar* workspaces, uint bits) {
  BEGIN;
  const rule_t rule = splitting_rule(sorted_keys_data(), size(), flip(), bits);
  *(global spread_t*)(workspaces + GROUP_ID * workspace_bytes()) = count_chunk(
      counts + (GROUP_ID << bits), sorted_keys_data(), span_of(GROUP_ID, size(), GROUPS, BLOCK), flip(), rule);
}

// One work-item. `ends` gets where each bucket ends.
KERNEL set_course(PARAMS, global course_t* course, global position_t* ends, const global position_t* counts,
                  const global uchar* workspaces, uint bits, uint chunks) {
  BEGIN;
  const rule_t split = splitting_rule(sorted_keys_data(), size(), flip(), bits);
  spread_t spread = empty_spread();
  for (uint digit = 0; digit < 1u << split.bits; ++digit) ends[digit] = 0;
  for (uint chunk = 0; chunk < chunks; ++chunk) {
    const spread_t part = *(const global spread_t*)(workspaces + chunk * workspace_bytes());
    spread.low = min(spread.low, part.low);
    spread.high = max(spread.high, part.high);
    spread.varying |= part.varying;
    for (uint digit = 0; digit < 1u << split.bits; ++digit) ends[digit] += counts[(chunk << bits) + digit];
  }
  ulong largest = 0;
  position_t sum = 0;
  for (uint digit = 0; digit < 1u << split.bits; ++digit) {
    largest = max(largest, (ulong)ends[digit]);
    ends[digit] = sum += ends[digit];
  }

  // A large bucket would miss the cache, and keep one core busy while the others wait.
  const bool splits = spread.varying && largest <= clamp(size() / max(chunks / 3, 12u), 1UL << 16, (ulong)UINT_MAX);
  const rule_t lowest_digit = {spread.low, spread.high, spread.high, spread.high, first_bit(spread), bits};
  course->rule = splits ? split : lowest_digit;
  course->rounds = splits ? 1 : spread.varying ? (uint)divide_up(end_bit(spread) - first_bit(spread), bits) : 0;
  course->splits = splits;
  course->next_bucket = 0;
}

KERNEL count_round(PARAMS, const global keys_t* spare_keys, const global course_t* course, global position_t* counts,
                   uint bits, uint round) {
  BEGIN;
  if (course->splits || round >= course->rounds) return;
  count_chunk(counts + (GROUP_ID << bits), round % 2 ? spare_keys : sorted_keys_data(),
              span_of(GROUP_ID, size(), GROUPS, BLOCK), flip(), rule_of_round(course, round));
}

// Copies past the cache where whole lines allow it.
INLINE void stream_bytes(global uchar* to, const global uchar* from, uint bytes) {
#ifdef HAS_CACHE_HINTS
  if (bytes % CACHE_LINE == 0 && (size_t)to % CACHE_LINE == 0) {
    for (uint i = 0; i < bytes; i += CACHE_LINE) STREAM_LINE(to + i, from + i);
    return;
  }
#endif
  copy_bytes(to, from, bytes);
}

// Items gather in a line of LINE for each digit, so that the output is written a cache line at a time.
typedef struct {
  arrays_t lines;
  global position_t* starts;  // Where the chunk's first item with the digit goes.
  global position_t* next;
} staging_t;

// Writes what the digit's line holds of the positions from `line_start` up to `end`.
INLINE void flush_line(arrays_t to, staging_t staging, size_t digit, position_t line_start, position_t end) {
  for (position_t i = max(line_start, staging.starts[digit]); i < end; ++i) {
    store_item(to, i, load_item(staging.lines, digit * LINE + i % LINE));
  }
}

INLINE void stage_item(arrays_t to, staging_t staging, size_t digit, item_t item) {
  const position_t position = staging.next[digit]++;
  store_item(staging.lines, digit * LINE + position % LINE, item);
  if ((position + 1) % LINE) return;
  const position_t line_start = position + 1 - LINE;
  if (line_start < staging.starts[digit]) {
    flush_line(to, staging, digit, line_start, position + 1);
  } else {
    const arrays_t target = arrays_from(to, line_start), line = arrays_from(staging.lines, digit * LINE);
    stream_bytes((global uchar*)target.keys, (global uchar*)line.keys, LINE * KEY_BYTES);
    if (VALUE_BYTES) stream_bytes((global uchar*)target.values, (global uchar*)line.values, LINE * VALUE_BYTES);
  }
}

INLINE staging_t start_staging(global uchar* workspace, const global position_t* counts, uint bits, uint digits) {
  global uchar* values = workspace + (LINE * KEY_BYTES << bits);
  global position_t* starts = (global position_t*)(values + (LINE * VALUE_BYTES << bits));
  global position_t* totals = starts + digits;
  for (uint digit = 0; digit < digits; ++digit) totals[digit] = 0;
  for (uint chunk = 0; chunk < GROUPS; ++chunk) {
    if (chunk == GROUP_ID) copy_bytes((global uchar*)starts, (global uchar*)totals, digits * sizeof *starts);
    for (size_t digit = 0; digit < digits; ++digit) totals[digit] += counts[(chunk << bits) + digit];
  }
  position_t sum = 0;
  for (uint digit = 0; digit < digits; ++digit) {
    starts[digit] += sum;
    sum += totals[digit];
    totals[digit] = starts[digit];
  }
  const staging_t staging = {arrays((global keys_t*)workspace, (global values_t*)values), starts, totals};
  return staging;
}

KERNEL scatter_round(PARAMS, global keys_t* spare_keys, global values_t* spare_values, const global course_t* course,
                     const global position_t* counts, global uchar* workspaces, uint bits, uint round) {
  BEGIN;
  const span_t chunk = span_of(GROUP_ID, size(), GROUPS, BLOCK);
  if (round >= course->rounds || chunk.begin == chunk.end) return;
  const rule_t rule = rule_of_round(course, round);
  const arrays_t user = USER_ARRAYS, spare = arrays(spare_keys, spare_values);
  const arrays_t from = either(round % 2, spare, user), to = either(round % 2, user, spare);
  const staging_t staging = start_staging(workspaces + GROUP_ID * workspace_bytes(), counts, bits, 1u << rule.bits);

  for (ulong first = chunk.begin; first < chunk.end; first += BLOCK) {
    const size_t n = block_size(first, chunk);
    const arrays_t block = arrays_from(from, first);
    ushort digits[BLOCK];
    find_digits(digits, block.keys, n, flip(), rule);
    for (size_t i = 0; i < n; ++i) stage_item(to, staging, digits[i], load_item(block, i));
  }
  for (uint digit = 0; digit < 1u << rule.bits; ++digit) {
    flush_line(to, staging, digit, staging.next[digit] / LINE * LINE, staging.next[digit]);
  }
  end_streaming();
}

// Brings the items back to the user's arrays, and sorts each bucket.
KERNEL finish(PARAMS, global keys_t* spare_keys, global values_t* spare_values, global course_t* course,
              const global position_t* ends, global uchar* workspaces) {
  BEGIN;
  const arrays_t user = USER_ARRAYS, spare = arrays(spare_keys, spare_values);
  if (!course->splits) {
    const span_t chunk = span_of(GROUP_ID, size(), GROUPS, BLOCK);
    if (course->rounds % 2) {
      copy_items(arrays_from(user, chunk.begin), arrays_from(spare, chunk.begin), chunk.end - chunk.begin);
    }
    return;
  }
  global uint* counters = (global uint*)(workspaces + GROUP_ID * workspace_bytes());
  const uint most_bits = min(bit_width(workspace_bytes() / sizeof *counters) - 1, (uint)CACHED_BITS);
  const uint buckets = 1u << course->rule.bits;
  for (uint bucket; (bucket = atomic_inc(&course->next_bucket)) < buckets;) {
    const position_t first = bucket ? ends[bucket - 1] : 0, n = ends[bucket] - first;
    // The copy draws both sides into the cache in order, which a scatter would not.
    copy_items(arrays_from(user, first), arrays_from(spare, first), n);
    sort_serially(arrays_from(user, first), arrays_from(spare, first), n, flip(), counters, most_bits);
  }
}

// The whole sort by one work-item, with 2^`bits` counters.
KERNEL sort_alone(PARAMS, global keys_t* spare_keys, global values_t* spare_values, global uint* counters, uint bits) {
  BEGIN;
  sort_serially(USER_ARRAYS, arrays(spare_keys, spare_values), size(), flip(), counters, bits);
}
