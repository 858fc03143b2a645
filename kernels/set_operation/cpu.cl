// Two passes: count what each span keeps, then store it. A work-item keeps several walks in step, with no branch on
// the data, since each step of one walk waits for the one before.
#include "set_operation/path.cl"

#define WALKS 4
#define STRETCH (sizeof(value_t) <= 2048 ? 4096 / sizeof(value_t) : 2)

// Every element is stored, and the next overwrites one that is not wanted.
INLINE void take_step(ENV, cut_t* at, uint keeps, value_t* kept, ulong* found, const bool stores) {
  const value_t left = left_load(at->left), right = right_load(at->right);
  const bool left_only = less(left, right), right_only = less(right, left) & !left_only;
  if (stores) kept[*found] = right_only ? right : left;
  *found += is_kept(keeps, left_only, right_only);
  at->left += !right_only;
  at->right += !left_only;
}

INLINE ulong safe_steps(cut_t at, cut_t stop) { return min(stop.left - at.left, stop.right - at.right); }

// Gives where the output ends, if it starts at `written`.
INLINE ulong walk_span(ENV, uint index, uint spans, uint keeps, ulong written, const bool stores) {
  const span_t span = span_of(index, total_size(env), spans, 64);
  cut_t begin = cut_at(env, span.begin), end = cut_at(env, span.end);
  end.left = max(end.left, begin.left);
  end.right = max(end.right, begin.right);
  while (begin.left < end.left || begin.right < end.right) {
    cut_t at[WALKS], stop[WALKS], cuts[WALKS + 1] = {begin};
    ulong found[WALKS] = {0};
    value_t kept[WALKS][STRETCH];
    for (uint w = 0; w < WALKS; ++w) cuts[w + 1] = begin = find_cut(env, begin, end, STRETCH);
    UNROLL for (uint w = 0; w < WALKS; ++w) {
      at[w] = cuts[w];
      stop[w] = cuts[w + 1];
    }
    for (ulong steps = 1; steps != 0;) {
      steps = STRETCH;
      UNROLL for (uint w = 0; w < WALKS; ++w)
        steps = min(steps, safe_steps(at[w], stop[w]));
      for (ulong taken = 0; taken < steps; ++taken) {
        UNROLL for (uint w = 0; w < WALKS; ++w)
          take_step(env, &at[w], keeps, kept[w], &found[w], stores);
      }
    }
    UNROLL for (uint w = 0; w < WALKS; ++w) {
      while (safe_steps(at[w], stop[w]) != 0) take_step(env, &at[w], keeps, kept[w], &found[w], stores);
      const ulong lefts = is_kept(keeps, true, false) * (stop[w].left - at[w].left);
      const ulong rights = is_kept(keeps, false, true) * (stop[w].right - at[w].right);
      // Only ranges that are not sorted can give more than `most()`.
      if (stores && written + found[w] + lefts + rights <= most()) {
        for (ulong i = 0; i < found[w]; ++i) out_store(written + i, kept[w][i]);
        for (ulong i = 0; i < lefts; ++i) out_store(written + found[w] + i, left_load(at[w].left + i));
        for (ulong i = 0; i < rights; ++i) out_store(written + found[w] + i, right_load(at[w].right + i));
      }
      written += found[w] + lefts + rights;
    }
  }
  return written;
}

KERNEL count_spans(PARAMS, global ulong* counts, uint keeps, uint spans) {
  BEGIN;
  counts[GROUP_ID] = walk_span(env, GROUP_ID, spans, keeps, 0, false);
}

KERNEL store_spans(PARAMS, const global ulong* counts, uint keeps, uint spans, uint first_span) {
  BEGIN;
  ulong written = 0;
  for (uint i = 0; i < first_span + GROUP_ID; ++i) written += counts[i];
  written = walk_span(env, first_span + GROUP_ID, spans, keeps, written, true);
  if (GROUP_ID == GROUPS - 1) total_store(0, min(written, most()));
}
