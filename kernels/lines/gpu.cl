// Folds or scans many lines at once. A work-item has one part of one line, and its neighbours read the neighbouring
// elements: those of the next lines, or with `interleaved` the next of the same line.
#include "lib/base.cl"

#if SCAN

// A group goes along its lines in steps. In each, `sharers` work-items have ITEMS consecutive elements of a line.
KERNEL sweep(PARAMS) {
  BEGIN;
  local in_t totals[GROUP];
  const uint across = GROUP / sharers(), own = LID % across, sharer = LID / across;
  const at_t line = (at_t)GROUP_ID * across + own, end = line < lines() ? length() : 0;
  const at_t from = (at_t)in_line(min(line, lines() - 1)), to = (at_t)out_line(min(line, lines() - 1));
  in_t carry = ZERO(in_t);
  for (at_t start = 0; start < length(); start += sharers() * ITEMS) {
    const at_t first = start + sharer * ITEMS;
    const uint valid = valid_count(first, end, ITEMS), full = valid_count(start, end, sharers() * ITEMS) / ITEMS;
    in_t items[ITEMS];
    UNROLL for (uint i = 0; i < ITEMS; ++i) {
      if (i < valid) items[i] = in_load(from + (first + i) * stride());
    }
    UNROLL for (uint i = 1; i < ITEMS; ++i) {
      if (i < valid) items[i] = combine(items[i - 1], items[i]);
    }
    if (valid == ITEMS) totals[LID] = items[ITEMS - 1];
    sync_group();
    in_t before = carry;
    for (uint part = 0; part < full; ++part) {
      const in_t total = totals[part * across + own];
      carry = start || part ? combine(carry, total) : total;
      if (part < sharer) before = carry;
    }
    UNROLL for (uint i = 0; i < ITEMS; ++i) {
      if (i < valid) out_store(to + (first + i) * out_stride(), first ? combine(before, items[i]) : items[i]);
    }
    sync_group();
  }
}

#else

INLINE in_t fold_part(ENV, at_t line, at_t part) {
  const at_t first = interleaved() ? part : part * each(), step = interleaved() ? parts() * stride() : stride();
  const at_t count = interleaved() ? (length() - part + parts() - 1) / parts() : min(each(), length() - first);
  const at_t from = (at_t)in_line(line) + first * stride();
  in_t sum = in_load(from), items[ITEMS];
  at_t k = 1;
  for (; k + ITEMS <= count; k += ITEMS) {
    UNROLL for (uint i = 0; i < ITEMS; ++i)
      items[i] = in_load(from + (k + i) * step);
    UNROLL for (uint i = 0; i < ITEMS; ++i)
      sum = combine(sum, items[i]);
  }
  UNROLL for (uint i = 0; i + 1 < ITEMS; ++i)
    items[i] = in_load(from + min(k + i, count - 1) * step);
  UNROLL for (uint i = 0; i + 1 < ITEMS; ++i) {
    if (k + i < count) sum = combine(sum, items[i]);
  }
  return sum;
}

// A group has `sharers` consecutive parts of each of its lines, and gives one value for those.
KERNEL sweep(PARAMS) {
  BEGIN;
  local in_t sums[GROUP];
  const uint across = GROUP / sharers();
  const uint own = interleaved() ? LID / sharers() : LID % across,
             sharer = interleaved() ? LID % sharers() : LID / across;
  const at_t blocks = (lines() + across - 1) / across, share = GROUP_ID / blocks;
  const at_t line = GROUP_ID % blocks * across + own, part = share * sharers() + sharer;
  if (line < lines() && part < parts()) sums[sharer * across + own] = fold_part(env, line, part);
  sync_group();
  if (line < lines() && sharer == 0) {
    in_t sum = sums[own];
    for (uint next = 1; next < sharers() && part + next < parts(); ++next)
      sum = combine(sum, sums[next * across + own]);
    out_store(share * lines() + line, sum);
  }
}
#endif
