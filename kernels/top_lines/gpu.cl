// A team of work-items, at least as many as are `taken`, keeps the first elements of one part in order, and goes
// through the part in tiles. In each round a work-item offers the best item that it has left, and it drops out once one
// is refused. Neighbouring elements go to different work-items, so sorted lines take few rounds too.
#include "top_lines/parts.cl"

// `left` has a bit for each item that may be chosen, and is not 0.
INLINE entry_t take_best(ENV, const in_t* items, uint* left, uint first_at) {
  in_t best = items[0];
  uint chosen = *left & 1 ? 0 : ITEMS;
  UNROLL for (uint i = 1; i < ITEMS; ++i) {
    if (*left >> i & 1 && (chosen == ITEMS || before(items[i], best))) {
      best = items[i];
      chosen = i;
    }
  }
  *left &= ~(1U << chosen);
  return entry_of(best, first_at + chosen * team());
}

INLINE uint rank_in_sorted(ENV, entry_t entry, const local entry_t* sorted, uint count) {
  uint low = 0;
  while (low < count) {
    const uint middle = (low + count) / 2;
    const bool is_above = precedes(env, sorted[middle], entry);
    low = is_above ? middle + 1 : low;
    count = is_above ? count : middle;
  }
  return low;
}

INLINE uint rank_in_unsorted(ENV, entry_t entry, const local entry_t* entries, uint count) {
  uint rank = 0;
  for (uint i = 0; i < count; ++i) rank += precedes(env, entries[i], entry);
  return rank;
}

KERNEL pick_first(PARAMS) {
  BEGIN;
  local entry_t all_kept[GROUP], all_offers[GROUP];
  local uint offer_counts[GROUP], last_open_round;
  const uint teams = GROUP / team();
  const uint own = abreast() ? LID % teams : LID / team(), member = abreast() ? LID / teams : LID % team();
  local entry_t* const kept = all_kept + own * team();
  local entry_t* const offers = all_offers + own * team();
  const at_t task = (at_t)GROUP_ID * teams + own, line = task % lines(), part = task / lines();
  const uint size = part < parts() ? part_size(env, part) : 0;
  const at_t from = (at_t)in_line(line) + part_start(env, part) * stride();
  offer_counts[LID] = 0;
  if (LID == 0) last_open_round = 0;
  sync_group();

  uint held = 0, round = 0;
  for (uint tile = 0; tile < part_size(env, 0); tile += team() * ITEMS) {
    in_t items[ITEMS];
    uint left = 0;
    UNROLL for (uint i = 0; i < ITEMS; ++i) {
      const uint at = tile + member + i * team();
      items[i] = at < size ? in_load(from + at * stride()) : ZERO(in_t);
      left |= at < size ? 1U << i : 0;
    }
    do {
      ++round;
      entry_t offer = ZERO(entry_t);
      bool has_offer = left != 0;
      if (has_offer) {
        offer = take_best(env, items, &left, tile + member);
        has_offer = held < taken() || precedes(env, offer, kept[taken() - 1]);
        if (has_offer) offers[atomic_inc(offer_counts + own)] = offer;
      }
      sync_group();

      const uint count = offer_counts[own];
      const bool has_old = member < held;
      const entry_t old = has_old ? kept[member] : offer;
      const uint old_rank = member + rank_in_unsorted(env, old, offers, has_old ? count : 0);
      const uint offer_rank = rank_in_sorted(env, offer, kept, has_offer ? held : 0) +
                              rank_in_unsorted(env, offer, offers, has_offer ? count : 0);
      sync_group();

      if (has_old && old_rank < taken()) kept[old_rank] = old;
      if (has_offer && offer_rank < taken()) kept[offer_rank] = offer;
      held = min(held + count, taken());
      left = has_offer && offer_rank + 1 < taken() ? left : 0;
      if (left != 0) atomic_xchg(&last_open_round, round);
      if (member == 0) offer_counts[own] = 0;
      sync_group();
    } while (last_open_round == round);
  }
  if (member < held) store_entry(env, line, part, member, kept[member]);
}
