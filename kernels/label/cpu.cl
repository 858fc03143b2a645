// Writes the regions' numbers. A work-item has a span of words.
#include "label/forest.cl"

INLINE uint number_of(const global uint* parents, uint node) {
  uint entry = parents[node];
  while (!(entry & NUMBERED)) entry = parents[entry];
  return entry & ~NUMBERED;
}

INLINE void label_word(word_t word, const global uint* parents, uint base, uint* labels) {
  const uint segments = popcount(word.starts);
  uint numbers[WORD + 1];
  numbers[0] = numbers[1] = 0;
  for (uint k = 0; k < segments; ++k) numbers[k + 1] = number_of(parents, base + k);
  if (segments <= 1) {
    for (uint bit = 0; bit < WORD; ++bit) labels[bit] = word.set >> bit & 1 ? numbers[1] : 0;
  } else {
    for (uint bit = 0; bit < WORD; ++bit) labels[bit] = numbers[segments_through(word, bit)] & -(word.set >> bit & 1);
  }
}

KERNEL write_labels(PARAMS, const global word_t* words, const global uint* parents) {
  BEGIN;
  const span_t span = span_of(GROUP_ID, pixel_count(), GROUPS, WORD);
  for (ulong first = span.begin; first < span.end; first += WORD) {
    uint labels[WORD];
    label_word(words[first / WORD], parents, (uint)(first / WORD) * slots(), labels);
    if (first + WORD <= span.end) {
      for (ulong bit = 0; bit < WORD; ++bit) out_store(first + bit, labels[bit]);
    } else {
      for (ulong bit = 0; first + bit < span.end; ++bit) out_store(first + bit, labels[bit]);
    }
  }
}
