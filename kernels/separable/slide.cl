// A work-item filters a run of ITEMS neighbouring samples of a line, and loads each sample that it needs once. With
// WEIGHTED a result is a weighted sum of `taps` samples, and else the least of them.
#include "separable/border.cl"

// A line in global memory, or a row of a tile.
typedef struct {
  bool is_in_tile;  // A constant.
  const local acc_t* row;
  at_t start, step, length, channel;
  at_t first;  // The first sample of the first result.
} line_t;

INLINE line_t global_line(at_t start, at_t step, at_t length, at_t channel, at_t first) {
  const line_t line = {false, 0, start, step, length, channel, first};
  return line;
}

// Where nothing is optimised, a copy at each use would only take seconds to compile.
#if SPECIALISES
#define OFTEN_USED INLINE
#else
#define OFTEN_USED static __attribute__((noinline))
#endif

// Up to ITEMS samples, from that one on which is `from` after the first.
OFTEN_USED void fetch(ENV, line_t line, at_t from, at_t count, acc_t* to) {
  const at_t first = line.first + from;
  if (line.is_in_tile) {
    UNROLL for (at_t i = 0; i < ITEMS; ++i) {
      if (i < count) to[i] = line.row[(first + i) * CHANNELS];
    }
  } else if (first >= 0 && first + ITEMS <= line.length) {
    UNROLL for (at_t i = 0; i < ITEMS; ++i) {
      if (i < count) to[i] = in_load((ulong)(line.start + (first + i) * line.step));
    }
  } else {
    UNROLL for (at_t i = 0; i < ITEMS; ++i) {
      if (i >= count) continue;
      const acc_t inside = in_load((ulong)(line.start + folded(env, first + i, line.length) * line.step));
      to[i] = is_outside(env, first + i, line.length) ? outside(line.channel) : inside;
    }
  }
}

#if WEIGHTED
#define WEIGHT(tap) weights_load((ulong)(weight + (tap)))
#define FIRST_TAP(factor, sample) ((factor) * (sample))
#define NEXT_TAP(sum, factor, sample) ((sum) + (factor) * (sample))
#else
#define WEIGHT(tap) 0
#define FIRST_TAP(factor, sample) (sample)
#define NEXT_TAP(least, factor, sample) min(least, sample)
#endif

// Takes the taps after the first ITEMS at a time, with all of their loads in flight together.
INLINE void slide(ENV, line_t line, at_t taps, __attribute__((unused)) at_t weight, acc_t* results) {
  acc_t window[2 * ITEMS];
  UNROLL for (at_t i = 0; i < ITEMS; ++i)
    window[ITEMS + i] = 0;
  fetch(env, line, 0, ITEMS, window);
  fetch(env, line, ITEMS, taps - 1, window + ITEMS);
  UNROLL for (at_t i = 0; i < ITEMS; ++i)
    results[i] = FIRST_TAP(WEIGHT(0), window[i]);
  for (at_t done = 1;;) {
    UNROLL for (at_t tap = 0; tap < ITEMS; ++tap) {
      if (done + tap >= taps) continue;
      __attribute__((unused)) const acc_t factor = WEIGHT(done + tap);
      UNROLL for (at_t i = 0; i < ITEMS; ++i)
        results[i] = NEXT_TAP(results[i], factor, window[i + tap + 1]);
    }
    done += ITEMS;
    if (!WEIGHTED || done >= taps) break;
    UNROLL for (at_t i = 0; i < ITEMS; ++i)
      window[i] = window[ITEMS + i];
    fetch(env, line, done + ITEMS - 1, taps - done, window + ITEMS);
  }
}

#if WEIGHTED

INLINE void filter_run(ENV, line_t line, at_t taps, at_t weight, acc_t* results) {
  slide(env, line, taps, weight, results);
}

#else

// The least of `least` and the samples from `from` to before `end`.
INLINE acc_t least_between(ENV, line_t line, at_t from, at_t end, acc_t least) {
  for (; from < end; from += ITEMS) {
    acc_t samples[ITEMS];
    UNROLL for (at_t i = 0; i < ITEMS; ++i)
      samples[i] = least;
    fetch(env, line, from, end - from, samples);
    UNROLL for (at_t i = 0; i < ITEMS; ++i)
      least = min(least, samples[i]);
  }
  return least;
}

// Windows of at least ITEMS samples share a core, before and after which each has a few of its own. `core` is the least
// of the core's first `skipped` samples.
INLINE void least_around_core(ENV, line_t line, at_t taps, acc_t core, at_t skipped, acc_t* results) {
  acc_t after[ITEMS];
  fetch(env, line, 0, ITEMS, results);
  fetch(env, line, taps, ITEMS - 1, after);
  core = least_between(env, line, ITEMS + skipped, taps, core);
  UNROLL for (at_t i = ITEMS - 1; i > 0; --i)
    results[i - 1] = min(results[i - 1], results[i]);
  UNROLL for (at_t i = 0; i < ITEMS; ++i) {
    if (i > 0) core = min(core, after[i - 1]);
    results[i] = min(results[i], core);
  }
}

INLINE void filter_run(ENV, line_t line, at_t taps, at_t weight, acc_t* results) {
  if (taps <= ITEMS) {
    slide(env, line, taps, weight, results);
  } else {
    least_around_core(env, line, taps, ~(acc_t)0, 0, results);
  }
}

#endif
