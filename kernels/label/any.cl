// Grows and numbers the trees of label/forest.cl. A work-item has a span of `span_words()` words, within which it needs
// no atomics. `roots` has a count for each span.
#include "label/forest.cl"
#include "lib/signals.cl"

typedef struct {
  uint begin, end;
} words_t;

INLINE words_t words_of(ENV, uint span) {
  const uint all = (pixel_count() + WORD - 1) / WORD, begin = span < spans() ? span * span_words() : all;
  const words_t own = {begin, min(begin + span_words(), all)};
  return own;
}

INLINE uint lowest_bit(uint bits) { return WORD - 1 - clz(bits & -bits); }

INLINE uint bits_below(uint end) { return end < WORD ? (1u << end) - 1 : ~0u; }

// Of the pixels from `first` on, those that are among the first `length` of each `period`.
INLINE uint periodic_bits(uint first, uint period, uint length) {
  const uint phase = first % period;
  uint bits = phase < length ? bits_below(length - phase) : 0;
  for (uint bit = period - phase; bit < WORD; bit += period) bits |= bits_below(length) << bit;
  return bits;
}

INLINE uint read_pixels(ENV, uint first) {
  uint set = 0;
  if (pixel_count() - first < WORD) {
    for (uint bit = 0; bit < pixel_count() - first; ++bit) set |= (uint)in_load(first + bit) << bit;
    return set;
  }
#if RUN > 1
  UNROLL for (uint bit = 0; bit < WORD; bit += RUN) {
    in_t pixels[RUN];
    in_load_run(first + bit, pixels);
    UNROLL for (uint i = 0; i < RUN; ++i)
      set |= (uint)pixels[i] << (bit + i);
  }
#else
  for (uint bit = 0; bit < WORD; ++bit) set |= (uint)in_load((ulong)first + bit) << bit;
#endif
  return set;
}

// The pixels that lie `distance` before those from `first` on, but for any before word `floor`.
INLINE uint pixels_before(const global word_t* words, uint first, uint distance, uint floor) {
  const uint room = first - floor * WORD;
  if (distance > room) return distance - room < WORD ? words[floor].set << (distance - room) : 0;
  const uint from = first - distance, shift = from % WORD;
  return words[from / WORD].set >> shift | (shift ? words[from / WORD + 1].set << (WORD - shift) : 0);
}

INLINE uint distance_along(ENV, uint axis) { return axis == 0 ? 1 : axis == 1 ? width() : plane(); }

// One pixel for each place at which a segment of the word touches an earlier one along x, y or z, which are the axes 0
// to 2. They are those whose neighbours lie in the word's span, or those whose neighbours lie before it.
INLINE uint contacts_of(ENV, const global word_t* words, uint index, uint axis, uint span_begin, const bool is_within) {
  const word_t word = words[index];
  const uint first = index * WORD, distance = distance_along(env, axis), room = first - span_begin * WORD;
  uint touching = axis == 0 ? word.set & 1 : word.set;
  if (!is_within) touching &= distance > room ? bits_below(distance - room) : 0;
  if (touching) touching &= pixels_before(words, first, distance, is_within ? span_begin : 0);
  if (touching && axis == 0 && first % width() == 0) return 0;
  if (touching && axis == 1 && axes() == 3) touching &= ~periodic_bits(first, plane(), width());
  return touching & (word.starts | ~(touching << 1));
}

// The first two steps are taken whether needed or not, which is cheaper than a branch that is hard to predict.
INLINE uint own_root(global uint* parents, uint node) {
  node = parents[parents[node]];
  while (parents[node] != node) node = parents[node] = parents[parents[node]];
  return node;
}

// Gives whether they were two trees.
INLINE bool join_own(global uint* parents, uint one, uint other) {
  const uint first = own_root(parents, one), second = own_root(parents, other);
  parents[one] = parents[other] = parents[max(first, second)] = min(first, second);
  return first != second;
}

KERNEL grow_spans(PARAMS, global word_t* words, global uint* parents, global uint* roots) {
  BEGIN;
  const uint span = (uint)get_global_id(0);
  const words_t own = words_of(env, span);
  uint trees = 0;
  for (uint index = own.begin; index < own.end; ++index) {
    const uint first = index * WORD, base = index * slots(), set = read_pixels(env, first);
    const word_t word = {set, set & (~(set << 1) | periodic_bits(first, width(), 1))};
    words[index] = word;
    for (uint k = 0; k < popcount(word.starts); ++k) parents[base + k] = base + k;
    trees += popcount(word.starts);
    UNROLL for (uint axis = 0; axis < 3; ++axis) {
      uint left = axis < axes() ? contacts_of(env, words, index, axis, own.begin, true) : 0;
      for (; left; left &= left - 1) {
        const uint bit = lowest_bit(left), other = node_of(env, words, first + bit - distance_along(env, axis));
        trees -= join_own(parents, base + segments_through(word, bit) - 1, other);
      }
    }
  }
  if (span < spans()) roots[span] = trees;
}

// Halves the path on its way. An entry that is out of date still names an ancestor.
INLINE uint shared_root(global uint* parents, uint node) {
  for (uint parent = load_relaxed(parents + node); parent != node;) {
    const uint above = load_relaxed(parents + parent);
    if (above != parent) store_relaxed(parents + node, above);
    node = parent;
    parent = above;
  }
  return node;
}

// Only a root gets a new tree above it. Each try that fails has moved to an earlier node, so the tries end.
INLINE void join_shared(ENV, global uint* parents, global uint* roots, uint one, uint other) {
  for (;;) {
    const uint first = shared_root(parents, one), second = shared_root(parents, other), later = max(first, second);
    if (first == second) return;
    one = min(first, second);
    other = atomic_cmpxchg(parents + later, later, one);
    if (other != later) continue;
    atomic_dec(roots + later / (slots() * span_words()));
    return;
  }
}

// SHARERS work-items take turns at the contacts of a span.
KERNEL join_spans(PARAMS, global word_t* words, global uint* parents, global uint* roots) {
  BEGIN;
  const words_t own = words_of(env, (uint)(get_global_id(0) / SHARERS));
  const uint sharer = (uint)(get_global_id(0) % SHARERS), reach = distance_along(env, axes() - 1) / WORD + 1;
  for (uint index = own.begin, turn = 0; index < min(own.end, own.begin + reach); ++index) {
    for (uint axis = 0; axis < axes(); ++axis) {
      uint left = contacts_of(env, words, index, axis, own.begin, false);
      // All sharers skip to their own contacts before any joins, so that they join side by side.
      for (;; left &= left - 1, ++turn) {
        for (; left && turn % SHARERS != sharer; ++turn) left &= left - 1;
        if (!left) break;
        const uint pixel = index * WORD + lowest_bit(left);
        join_shared(env, parents, roots, node_of(env, words, pixel),
                    node_of(env, words, pixel - distance_along(env, axis)));
      }
    }
  }
}

#if GROUP > 1
// With spans of one word, paths may be long. Each node moves itself up to its root, over nodes that do the same.
KERNEL flatten(PARAMS, global word_t* words, global uint* parents) {
  BEGIN;
  const uint index = (uint)(get_global_id(0) / SHARERS), nodes = index < spans() ? popcount(words[index].starts) : 0;
  for (uint k = (uint)(get_global_id(0) % SHARERS); k < nodes; k += SHARERS) {
    global uint* own = parents + index * slots() + k;
    for (uint parent = load_relaxed(own), above; (above = load_relaxed(parents + parent)) != parent; parent = above)
      store_relaxed(own, above);
  }
}
#endif

// `roots` now has running sums. A node whose parent is in its span takes over that one's entry.
KERNEL number_roots(PARAMS, global word_t* words, global uint* parents, global uint* roots) {
  BEGIN;
  const uint span = (uint)get_global_id(0);
  if (span >= spans()) return;
  const words_t own = words_of(env, span);
  uint number = span ? roots[span - 1] : 0;
  if (span == 0) total_store(0, roots[spans() - 1]);
  if (GROUP > 1 && number == roots[span]) return;
  for (uint index = own.begin; index < own.end; ++index) {
    const uint base = index * slots(), end = base + popcount(words[index].starts);
    for (uint node = base; node < end; ++node) {
      const uint parent = parents[node], inherited = parents[parent < own.begin * slots() ? node : parent];
      number += parent == node;
      parents[node] = parent == node ? NUMBERED | number : inherited;
    }
  }
}
