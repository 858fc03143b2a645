// Shares out the sorting of segments. The elements are cut into windows of TILE, and a window's owner is the segment of
// its first element. Segments are cut into chunks of TILE from their own starts. A window sees to the chunk of its
// first element, to the owner's last chunk if that lies inside it, and to the segments that lie inside it.
//
// The offsets are good. The segment `skipped()` is left alone.
#include "lib/base.cl"

// The segment of an element, which is known to be among `first` to `last`.
INLINE ulong segment_at(ENV, ulong position, ulong first, ulong last) {
  while (first < last) {
    const ulong middle = (first + last) / 2;
    const bool passed = offsets_load(middle + 1) <= position;
    first = passed ? middle + 1 : first;
    last = passed ? last : middle;
  }
  return first;
}

INLINE ulong window_start(ENV, ulong window) { return offsets_load(0) + window * TILE; }

// Windows past the last segment get `segments()`.
KERNEL find_owners(PARAMS, global ulong* owners, ulong windows) {
  BEGIN;
  const ulong window = get_global_id(0);
  if (window <= windows) owners[window] = segments() ? segment_at(env, window_start(env, window), 0, segments()) : 0;
}

INLINE span_t elements_of(ENV, ulong segment) {
  span_t elements = {0, 0};
  if (segment == segments() || segment == skipped()) return elements;
  elements.begin = offsets_load(segment);
  elements.end = offsets_load(segment + 1);
  return elements;
}

// The first or the second of a window's chunks. It may be empty.
INLINE span_t chunk_of(ENV, span_t owner, ulong window, uint which) {
  span_t chunk = {owner.end, owner.end};
  if (owner.begin == owner.end) return chunk;
  const ulong start = window_start(env, window);
  if (which == 1 && owner.end > start + TILE) return chunk;
  chunk.begin = min(owner.begin + ((start - owner.begin) / TILE + which) * TILE, owner.end);
  chunk.end = min(chunk.begin + TILE, owner.end);
  return chunk;
}

// How often a segment's sorted chunks must be merged.
INLINE uint levels_of(span_t segment) { return 64 - (uint)clz(sub_sat(segment.end - segment.begin, 1UL) / TILE); }

typedef struct {
  ulong start, middle, end;
} pair_t;

// The two runs whose merge gives a chunk in a pass; `start` is `end` if it takes no part. Even passes go to the spare
// memory and odd ones come back, so a segment with an odd number of levels starts there, and a pass later.
INLINE pair_t pair_of(span_t owner, span_t chunk, uint pass) {
  const uint levels = levels_of(owner), level = pass - levels % 2;
  pair_t pair = {0, 0, 0};
  if (level >= levels || chunk.begin == chunk.end) return pair;
  const ulong run = (ulong)TILE << level;
  pair.start = owner.begin + ((chunk.begin - owner.begin) & ~(2 * run - 1));
  pair.middle = min(pair.start + run, owner.end);
  pair.end = min(pair.middle + run, owner.end);
  return pair;
}

// With no spare memory, chunks are merged by a bitonic network. This is one of its steps between chunks, with a group
// for each window; sorting the chunks again does the rest. `in` is `out`.
KERNEL exchange(PARAMS, const global ulong* owners, uint level, uint step) {
  BEGIN;
  const span_t owner = elements_of(env, owners[GROUP_ID]);
  const ulong stride = (ulong)TILE << step, flipped = step == level ? 2 * stride - 1 : stride;
  for (uint which = 0; which < 2 && level < levels_of(owner); ++which) {
    const span_t chunk = chunk_of(env, owner, GROUP_ID, which);
    for (ulong i = chunk.begin + LID; i < chunk.end; i += GROUP) {
      const ulong j = owner.begin + ((i - owner.begin) ^ flipped);
      if (j < i || j >= owner.end) continue;
      const value_t earlier = in_load(i), later = in_load(j);
      if (!less(later, earlier)) continue;
      out_store(i, later);
      out_store(j, earlier);
    }
  }
}
