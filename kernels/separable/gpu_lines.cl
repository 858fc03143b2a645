// A filter along one axis, of any length and in any layout. A work-item has one run of one line.
#include "separable/slide.cl"

#if BLOCKS

// Block `n` of a line is the ITEMS samples with which the core of run `n` starts.
KERNEL least_of_blocks(PARAMS) {
  BEGIN;
  if (get_global_id(0) >= runs()) return;
  const run_at_t run = run_at(get_global_id(0));
  const line_t line = global_line(run.in, in_step(), in_length(), run.channel, run.number * ITEMS - before());
  out_store(get_global_id(0), least_between(env, line, ITEMS, 2 * ITEMS, ~(acc_t)0));
}

#else

INLINE void filter_own(ENV, run_at_t run, acc_t* results) {
  const line_t line = global_line(run.in, in_step(), in_length(), run.channel, run.number * ITEMS - before());
#if HAS_CORES
  least_around_core(env, line, taps(), cores_load(get_global_id(0)), skipped(), results);
#else
  filter_run(env, line, taps(), first_weight(), results);
#endif
}

#if ACROSS

// A run's results lie side by side, so the group stores them together, in whole lines of memory.
KERNEL filter_lines(PARAMS) {
  BEGIN;
  local acc_t tile[GROUP * (ITEMS + 1)];
  local at_t starts[GROUP], counts[GROUP];
  counts[LID] = 0;
  if (get_global_id(0) < runs()) {
    const run_at_t run = run_at(get_global_id(0));
    acc_t results[ITEMS];
    filter_own(env, run, results);
    UNROLL for (uint i = 0; i < ITEMS; ++i)
      tile[LID * (ITEMS + 1) + i] = results[i];
    starts[LID] = run.out + run.number * ITEMS;
    counts[LID] = out_length() - run.number * ITEMS;
  }
  sync_group();
  UNROLL for (uint k = 0; k < ITEMS; ++k) {
    const uint owner = (k * GROUP + LID) / ITEMS, i = (k * GROUP + LID) % ITEMS;
    if ((at_t)i < counts[owner]) out_store((ulong)starts[owner] + i, tile[owner * (ITEMS + 1) + i]);
  }
}

#else

KERNEL filter_lines(PARAMS) {
  BEGIN;
  if (get_global_id(0) >= runs()) return;
  const run_at_t run = run_at(get_global_id(0));
  const at_t first = run.number * ITEMS;
  acc_t results[ITEMS];
  filter_own(env, run, results);
  UNROLL for (at_t i = 0; i < ITEMS; ++i) {
    if (first + i < out_length()) out_store((ulong)(run.out + (first + i) * out_step()), results[i]);
  }
}

#endif
#endif
