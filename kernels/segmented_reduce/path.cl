// Shares out the folding of segments evenly, however long or empty they are: each element is one step of a path, and
// so is each segment's end. Whatever the offsets, every segment is visited once and no place lies outside `in`.
//
// A span of the path leaves two partial folds and a note. Its head is its part of a segment that ends in it but began
// earlier, and the note is then that segment. Its tail is what follows its last end, folded onto `init()`.
#include "lib/base.cl"

#define NO_HEAD (~0UL)
// The whole span lies inside a segment, and its tail does not include `init()`.
#define INSIDE (~1UL)
#define HEAD(span) partials[2 * (span)]
#define TAIL(span) partials[2 * (span) + 1]

typedef struct {
  ulong segment, element;
} place_t;

INLINE ulong bound(ENV, ulong segment) { return min(offsets_load(segment), size()); }

INLINE ulong path_length(ENV) { return segments() ? segments() + sub_sat(bound(env, segments()), bound(env, 0)) : 0; }

INLINE bool is_passed(ENV, ulong segment, ulong steps) { return bound(env, segment + 1) + segment < steps; }

// A segment's end is never parted from its last element.
INLINE place_t place_after(ENV, ulong steps) {
  place_t place = {0, 0};
  if (segments() == 0) return place;
  const ulong base = bound(env, 0);
  // Segments of about one length lie near a guess, which saves a chain of loads.
  const ulong guess = (ulong)((float)steps / (float)max(path_length(env), 1UL) * (float)segments());
  const ulong near = 2 + (segments() >> 21), low = min(sub_sat(guess, near), segments() - 1),
              high = min(guess + near, segments() - 1);
  const bool passed_low = is_passed(env, low, base + steps), passed_high = is_passed(env, high, base + steps);
  place.segment = passed_high ? high + 1 : passed_low ? low + 1 : 0;
  for (ulong most = passed_high ? segments() : passed_low ? high : low; place.segment < most;) {
    const ulong middle = (place.segment + most) / 2;
    const bool passed = is_passed(env, middle, base + steps);
    place.segment = passed ? middle + 1 : place.segment;
    most = passed ? most : middle;
  }
  place.element = min(base + sub_sat(steps, place.segment), size());
  if (place.segment < segments() && bound(env, place.segment + 1) <= place.element) ++place.segment;
  if (steps == 0) place.segment = 0;
  if (steps == path_length(env)) place.segment = segments();
  return place;
}

INLINE bool is_inside_segment(ENV, place_t place) {
  return place.segment < segments() && bound(env, place.segment) < place.element;
}

INLINE ulong note_of(ENV, place_t from, place_t to) {
  return !is_inside_segment(env, from) ? NO_HEAD : from.segment < to.segment ? from.segment : INSIDE;
}

// Finishes the heads of some spans, given what the spans before them leave open.
INLINE void finish_heads(ENV, const global in_t* partials, const global ulong* notes, uint first, uint end, in_t open) {
  for (uint span = first; span < end; ++span) {
    if (notes[span] < INSIDE) out_store(notes[span], fold(open, HEAD(span)));
    open = notes[span] == INSIDE ? fold(open, TAIL(span)) : TAIL(span);
  }
}
