// The first of `size()` starts at which a pattern matches a text. Each work-item walks a stretch of starts that is no
// shorter than the pattern, so that reading past its end at most doubles the work.
#include "lib/base.cl"

#if BORDERS
// Knuth, Morris and Pratt: for each prefix of the pattern, the longest proper prefix that it also ends with.
KERNEL find_borders(PARAMS) {
  BEGIN;
  if (LID != 0 || size() == 0 || pattern_size() == 0) return;
  border_store(0, 0);
  for (ulong at = 1, matched = 0; at < pattern_size();) {
    if (matches(pattern_load(at), pattern_load(matched))) {
      border_store(at++, ++matched);
    } else if (matched == 0) {
      border_store(at++, 0);
    } else {
      matched = borders_load(matched - 1);
    }
  }
}
#endif

INLINE ulong stretch_length(ENV) { return clamp(pattern_size(), (ulong)ITEMS, max(size(), (ulong)ITEMS)); }

INLINE ulong unit_length(ENV) { return min(stretch_length(env), ULONG_MAX / 8 / GROUP) * GROUP; }

INLINE ulong hit_in_unit(ENV, ulong first, ulong unit_end) {
  const ulong stretch = unit_length(env) / GROUP, length = pattern_size();
  ulong at = first + LID * stretch;
  const ulong end = min(at + stretch, unit_end);
  if (length == 0) return first;
  const pattern_t head = pattern_load(0);
  while (at < end) {
    if (!matches(text_load(at++), head)) continue;
    ulong matched = 1;
    while (matched != 0 && at - matched < end) {
      if (matched == length) return at - length;
      if (matches(text_load(at), pattern_load(matched))) {
        ++at;
        ++matched;
        continue;
      }
#if BORDERS
      matched = borders_load(matched - 1);
#else
      // No run holds the element that ended this one. Any other pattern may start anywhere in what was matched.
      at = IS_RUN ? at + 1 : at + 1 - matched;
      matched = 0;
#endif
    }
  }
  return ULONG_MAX;
}

#include "search/first_hit.cl"
