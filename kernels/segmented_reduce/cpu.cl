// Each work-item folds the segments in a span of the path.
typedef in_t acc_t;
#define combine fold
#include "lib/fold_serial.cl"
#include "segmented_reduce/path.cl"

INLINE in_t fold_part(ENV, span_t part, bool continues) {
  if (part.begin >= part.end) return init();
  const in_t sum = fold_span(env, part);
  return continues ? sum : fold(init(), sum);
}

// A lone work-item needs no scratch.
KERNEL reduce_segments(PARAMS, global in_t* partials, global ulong* notes,
                       __attribute__((unused)) global uint* arrivals) {
  BEGIN;
  const span_t span = span_of(GROUP_ID, path_length(env), GROUPS, BLOCK);
  const place_t from = place_after(env, span.begin), to = place_after(env, span.end);
  const ulong note = note_of(env, from, to);
  span_t part = {from.element, from.element};
  for (ulong segment = from.segment; segment < to.segment; ++segment) {
    const ulong end = offsets_load(segment + 1);
    part.begin = part.end;
    if (is_segment(offsets_load(segment), end)) part.end = max(part.end, min(end, to.element));
    const in_t sum = fold_part(env, part, segment == note);
    if (segment == note) {
      HEAD(GROUP_ID) = sum;
    } else {
      out_store(segment, sum);
    }
  }
  if (GROUPS == 1) return;
  const span_t tail = {part.end, to.element};
  TAIL(GROUP_ID) = fold_part(env, tail, note == INSIDE);
  notes[GROUP_ID] = note;
}

KERNEL finish(PARAMS, const global in_t* partials, const global ulong* notes, uint spans) {
  BEGIN;
  finish_heads(env, partials, notes, 0, spans, init());
}
