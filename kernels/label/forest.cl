// The regions of an image, as trees. Pixels are taken in row-major order, in words of 32. A **segment** is a stretch of
// set pixels within one word and one row, and is a node. Each word has `slots()` places in `parents` for its segments.
// A parent always comes before its child, so a region's root is its first segment.
#include "lib/base.cl"

#define WORD 32u

typedef struct {
  uint set;     // A bit for each pixel that is not zero.
  uint starts;  // And for each that starts a segment.
} word_t;

// Marks an entry of `parents` as the region's number.
#define NUMBERED 0x80000000u

// Which of a word's segments has the pixel, counted from 1.
INLINE uint segments_through(word_t word, uint bit) { return popcount(word.starts << (WORD - 1 - bit)); }

INLINE uint node_of(ENV, const global word_t* words, uint pixel) {
  return pixel / WORD * slots() + segments_through(words[pixel / WORD], pixel % WORD) - 1;
}
