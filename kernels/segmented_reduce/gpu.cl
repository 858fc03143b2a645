// Each group folds the segments in a span of the path, of fewer than GROUP tiles. A tile is scanned in local memory,
// starting again after each segment, and every segment then picks up what its last element was left with.
#include "segmented_reduce/path.cl"

#define TILE (GROUP * ITEMS)

// The fold of what follows the last end in a stretch of elements, or of all if it has none.
typedef struct {
  in_t sum;
  uint has_end;
} acc_t;

INLINE acc_t join(ENV, acc_t left, acc_t right) {
  const acc_t both = {right.has_end ? right.sum : fold(left.sum, right.sum), left.has_end | right.has_end};
  return both;
}

#define combine(left, right) join(env, left, right)
#include "lib/group.cl"
#include "lib/signals.cl"

// Sets a bit in its owner's word of `ends` for each element that ends a segment.
INLINE void stage_tile(ENV, place_t from, place_t to, uint valid, local in_t* tile, local uint* ends) {
  in_t items[ITEMS] = {0};
  UNROLL for (uint row = 0; row < ITEMS; ++row) {
    if (row * GROUP + LID < valid) items[row] = in_load(from.element + LID + row * GROUP);
  }
  for (ulong segment = from.segment + LID; segment < to.segment; segment += GROUP) {
    const ulong last = offsets_load(segment + 1) - 1 - from.element;
    if (last < valid) atomic_or(ends + (uint)last / ITEMS, 1U << (uint)last % ITEMS);
  }
  UNROLL for (uint row = 0; row < ITEMS; ++row)
    tile[row * GROUP + LID] = items[row];
}

INLINE acc_t fold_own(ENV, local in_t* own, uint count, uint ends) {
  acc_t result = {own[0], ends != 0};
  UNROLL for (uint k = 0; k < ITEMS; ++k) {
    if (k > 0 && k < count) result.sum = fold(result.sum, own[k]);
    if (ends >> k & 1) {
      own[k] = result.sum;
      result.sum = init();
    }
  }
  return result;
}

// The runs that a work-item loads before it folds them.
#define ROWS ((ITEMS + RUN - 1) / RUN)

// Folds the elements from `begin` to `end` straight from memory, in any order. Meaningless if there are none.
INLINE in_t fold_piece(ENV, ulong begin, ulong end, local acc_t* room) {
  const ulong body = min(divide_up(begin, RUN) * RUN, end), runs = (end - body) / RUN, rest = body + runs * RUN;
  const uint strays = (uint)(body - begin + end - rest);
  acc_t own = {init(), 0};
  for (uint i = LID; i < strays; i += GROUP) {
    const in_t item = in_load(begin + i < body ? begin + i : end - (strays - i));
    own.sum = i == LID ? item : fold(own.sum, item);
  }
  for (ulong run = LID; run < runs; run += ROWS * GROUP) {
    in_t items[ROWS][RUN];
    const uint left = valid_count(run, runs, ROWS * GROUP);
    UNROLL for (uint row = 0; row < ROWS; ++row)
      in_load_run(body + run * RUN + (row * GROUP < left ? row * GROUP * RUN : 0), items[row]);
    own.sum = run == LID && LID >= strays ? items[0][0] : fold(own.sum, items[0][0]);
    UNROLL for (uint k = 1; k < ROWS * RUN; ++k) {
      if (k / RUN * GROUP < left) own.sum = fold(own.sum, items[k / RUN][k % RUN]);
    }
  }
  own = group_scan(env, own, (uint)clamp(max(runs, (ulong)strays), 1UL, (ulong)GROUP), room).total;
  sync_group();
  return own.sum;
}

// Takes a span's `pieces` one at a time, which is faster if they are long. Gives its tail.
INLINE in_t fold_pieces(ENV, place_t from, place_t to, ulong pieces, ulong note, global in_t* partials,
                        local acc_t* room) {
  in_t sum = init();
  for (ulong segment = from.segment; segment < from.segment + pieces; ++segment) {
    const ulong begin = offsets_load(segment), end = offsets_load(min(segment + 1, segments()));
    const ulong first = clamp(begin, from.element, to.element), last = clamp(end, first, to.element);
    const in_t piece = fold_piece(env, first, last, room);
    const bool is_continued = segment == from.segment && note != NO_HEAD;
    sum = first == last ? init() : is_continued ? piece : fold(init(), piece);
    const bool stores = LID == 0 && segment != to.segment && is_segment(begin, end);
    if (stores && is_continued) HEAD(GROUP_ID) = sum;
    if (stores && !is_continued) out_store(segment, sum);
  }
  return sum;
}

INLINE void finish_spans(ENV, const global in_t* partials, const global ulong* notes, uint spans, local acc_t* room) {
  const uint each = (spans + GROUP - 1) / GROUP, first = min(LID * each, spans), end = min(first + each, spans);
  acc_t own = {init(), 0};
  for (uint span = first; span < end; ++span) {
    const acc_t next = {TAIL(span), notes[span] != INSIDE};
    own = span == first ? next : combine(own, next);
  }
  const acc_t before = group_scan(env, own, (spans + each - 1) / each, room).before;
  finish_heads(env, partials, notes, first, end, before.sum);
}

// The last group to arrive finishes, where a fence can make that safe.
KERNEL reduce_segments(PARAMS, global in_t* partials, global ulong* notes,
                       __attribute__((unused)) global uint* arrivals) {
  BEGIN;
  local in_t tile[TILE];
  local uint ends[GROUP];
  local place_t places[GROUP];
  local acc_t room[GROUP_ROOM];
  const span_t span = span_of(GROUP_ID, path_length(env), GROUPS, TILE);
  const uint tiles = (uint)divide_up(span.end - span.begin, TILE);
  if (LID <= tiles) places[LID] = place_after(env, min(span.begin + (ulong)LID * TILE, span.end));
  ends[LID] = 0;
  sync_group();

  const ulong note = note_of(env, places[0], places[tiles]);
  const place_t start = places[0], stop = places[tiles];
  const ulong pieces = stop.segment - start.segment + 1;
  const bool are_long =
      COMMUTATIVE && start.segment <= stop.segment && pieces <= sub_sat(stop.element, start.element) / (TILE / 2);
  acc_t carry = {COMMUTATIVE ? fold_pieces(env, start, stop, are_long ? pieces : 0, note, partials, room) : init(), 0};
  for (uint index = 0; index < (are_long ? 0 : tiles); ++index) {
    const place_t from = places[index], to = places[index + 1];
    const uint valid = valid_count(from.element, to.element, TILE);
    stage_tile(env, from, to, valid, tile, ends);
    sync_group();

    local in_t* const own = tile + LID * ITEMS;
    const uint own_ends = ends[LID];
    ends[LID] = 0;
    const acc_t folded = fold_own(env, own, sub_sat(valid, LID * ITEMS), own_ends);
    const scanned_t scanned = group_scan(env, folded, max((valid + ITEMS - 1) / ITEMS, 1U), room);
    const bool has_carry = index > 0 || note == NO_HEAD;
    if (own_ends != 0 && (LID > 0 || has_carry)) {
      const acc_t before = LID == 0 ? carry : has_carry ? combine(carry, scanned.before) : scanned.before;
      const uint first_end = popcount(~own_ends & (own_ends - 1));
      own[first_end] = fold(before.sum, own[first_end]);
    }
    if (valid > 0) carry = has_carry ? combine(carry, scanned.total) : scanned.total;
    sync_group();

    for (ulong segment = from.segment + LID; segment < to.segment; segment += GROUP) {
      const ulong begin = offsets_load(segment), end = offsets_load(segment + 1), last = end - 1 - from.element;
      const in_t sum = is_segment(begin, end) && begin < end && last < valid ? tile[last] : init();
      if (segment == note) {
        HEAD(GROUP_ID) = sum;
      } else {
        out_store(segment, sum);
      }
    }
    sync_group();
  }

  if (LID == 0) {
    TAIL(GROUP_ID) = carry.sum;
    notes[GROUP_ID] = note;
  }
#if PROGRESS
  local uint ticket;
  if (arrives_last(arrivals, &ticket)) finish_spans(env, partials, notes, GROUPS, room);
#endif
}

#if !PROGRESS
KERNEL finish(PARAMS, const global in_t* partials, const global ulong* notes, uint spans) {
  BEGIN;
  local acc_t room[GROUP_ROOM];
  finish_spans(env, partials, notes, spans, room);
}
#endif
