// Sorts segments, one work-item for each window.
#define FIRST(i) in_load(i)
#define SECOND(j) in_load(j)
#define BLOCK TILE
#include "lib/merge_serial.cl"
#include "segmented_sort/chunks.cl"

// Merges two runs whose lengths differ by at most one from both ends. The halves meet before either can leave a run.
INLINE void merge_halves(ENV, const value_t* from, value_t* to, ulong start, ulong middle, ulong end) {
  cursor_t front = {start, middle}, back = {middle, end};
  for (; start + 1 < end; ++start, --end) {
    const bool at_front = less(from[front.j], from[front.i]), at_back = less(from[back.j - 1], from[back.i - 1]);
    to[start] = pick(at_front, from[front.j], from[front.i]);
    to[end - 1] = pick(at_back, from[back.i - 1], from[back.j - 1]);
    front.i += !at_front;
    front.j += at_front;
    back.i -= at_back;
    back.j -= !at_back;
  }
  if (start < end) to[start] = from[front.i < back.i ? front.i : front.j];
}

// Sorts up to TILE elements into `spare` if that is not null, and otherwise in place.
INLINE void sort_piece(ENV, span_t piece, global value_t* spare, value_t* from, value_t* to) {
  const ulong length = piece.end - piece.begin;
  for (ulong k = 0; k < length; ++k) from[k] = in_load(piece.begin + k);
  for (uint depth = 64 - (uint)clz(sub_sat(length, 1UL)); depth > 0; --depth) {
    for (ulong scaled = 0; scaled >> depth < length; scaled += 2 * length) {
      merge_halves(env, from, to, scaled >> depth, (scaled + length) >> depth, (scaled + 2 * length) >> depth);
    }
    value_t* const merged = to;
    to = from;
    from = merged;
  }
  for (ulong k = 0; spare && k < length; ++k) spare[piece.begin + k] = from[k];
  for (ulong k = 0; !spare && k < length; ++k) out_store(piece.begin + k, from[k]);
}

// Passes over the windows whose owners have fewer than `levels` levels. `in` is `out`.
KERNEL sort_windows(PARAMS, const global ulong* owners, global value_t* spare, uint levels) {
  BEGIN;
  value_t ping[TILE], pong[TILE];
  const ulong first = owners[GROUP_ID], last = owners[GROUP_ID + 1];
  const span_t owner = elements_of(env, first);
  if (levels_of(owner) < levels) return;
  for (ulong k = 0; k < 2 || first + k - 1 < last; ++k) {
    const span_t piece = k < 2 ? chunk_of(env, owner, GROUP_ID, (uint)k) : elements_of(env, first + k - 1);
    sort_piece(env, piece, k < 2 && levels_of(owner) % 2 ? spare : 0, ping, pong);
  }
}

KERNEL merge_chunks(PARAMS, const global ulong* owners, ulong windows, uint each, uint pass) {
  BEGIN;
  for (ulong k = 2UL * GROUP_ID * each; k < 2 * min((GROUP_ID + 1UL) * each, windows); ++k) {
    const span_t owner = elements_of(env, owners[k / 2]), chunk = chunk_of(env, owner, k / 2, k % 2);
    const pair_t pair = pair_of(owner, chunk, pass);
    const runs_t runs = {0, pair.start, pair.middle, pair.middle, pair.end, pair.start};
    if (pair.start < pair.end) merge_serially(env, runs, chunk.begin - pair.start, chunk.end - pair.start);
  }
}
