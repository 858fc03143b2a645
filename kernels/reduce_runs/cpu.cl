// Folds the values `in` over runs of equal keys, in two passes. A break is a position whose key differs from the one
// before. At each, a work-item puts down the fold of the run that ends and the key of the run that starts.
#define IS_COUNTED(i) (!same(keys_load((i) - 1), keys_load(i)))
#define PIECE (sizeof(keys_t) > sizeof(acc_t) ? PIECE_OF(keys_t) : PIECE_OF(acc_t))
#include "lib/cache.cl"
#include "lib/fold_serial.cl"
#include "lib/two_passes.cl"

// A summary is the number of breaks, and the fold from the last of them on.
KERNEL sum_up_spans(PARAMS, global summary_t* summaries) {
  BEGIN;
  span_t span = own_half(size());
  if (span.begin == span.end) return;
  const span_t inner = {max(span.begin, 1UL), span.end};
  const ulong breaks = count_in(env, inner);
  if (breaks) {
    for (span.begin = span.end - 1; span.begin > inner.begin && !IS_COUNTED(span.begin);) --span.begin;
  }
  summaries[GROUP_ID].first = breaks;
  summaries[GROUP_ID].second = fold_span(env, span);
}

// The fold of the open run. A long one is summed in blocks, or a floating-point sum would outgrow its terms.
typedef struct {
  acc_t earlier, own;
  bool has_earlier;
} open_run_t;

INLINE acc_t with_earlier(ENV, const open_run_t* run, acc_t own) {
  return run->has_earlier ? combine(run->earlier, own) : own;
}

// Gives the number of breaks, counting the `done` before.
INLINE ulong reduce_piece(ENV, ulong first, ulong length, ulong done, open_run_t* run) {
  keys_streams(READ_AHEAD);
  in_streams(READ_AHEAD);
  ulong breaks = flags_of(env, first, length);
  // What a break at each position would put down.
  acc_t folds[PIECE];
  acc_t own = run->own;
  _Pragma("unroll 4") for (ulong k = 0; k < length; ++k) {
    const acc_t item = in_load(first + k);
    folds[k] = own;
    own = IS_COUNTED(first + k) ? item : combine(own, item);
  }
  run->own = own;
  for (; breaks; run->has_earlier = false) {
    const ulong k = take_lowest(&breaks);
    values_out_store(done, with_earlier(env, run, folds[k]));
    keys_out_store(++done, keys_load(first + k));
  }
  return done;
}

KERNEL reduce_runs(PARAMS, const global summary_t* summaries) {
  BEGIN;
  const ulong n = size();
  span_t span = own_span(n);
  if (n == 0 && GROUP_ID == 0) total_store(0, 0);
  if (span.begin == span.end) return;
  open_run_t run;
  run.earlier = run.own = GROUP_ID ? summaries[0].second : in_load(span.begin++);
  run.has_earlier = false;
  if (GROUP_ID == 0) keys_out_store(0, keys_load(0));
  ulong done = 0;
  for (uint i = 0; i < 2 * GROUP_ID; ++i) {
    done += summaries[i].first;
    run.own = i == 0 || summaries[i].first ? summaries[i].second : combine(run.own, summaries[i].second);
  }
  for (ulong first = span.begin; first < span.end;) {
    const ulong end = min(first + BLOCK, span.end);
    if (!IS_COUNTED(first)) {
      run.earlier = with_earlier(env, &run, run.own);
      run.has_earlier = true;
      run.own = in_load(first++);
    }
    for (; first < end; first = min(first + PIECE, end))
      done = reduce_piece(env, first, min(end - first, (ulong)PIECE), done, &run);
  }
  if (span.end < n) return;
  values_out_store(done, with_earlier(env, &run, run.own));
  total_store(0, done + 1);
}
