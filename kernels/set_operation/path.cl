// The walk that std's set operations take through two sorted ranges: each step takes an element that only the left
// has, one that only the right has, or one of each that match. Whatever `less` answers, indices stay in range.
#include "lib/merge_path.cl"

// A point on the walk: how far it has come in each range.
typedef struct {
  ulong left, right;
} cut_t;

// Bit 0 of `keeps` is for matches, bit 1 for the left's own elements, and bit 2 for the right's.
INLINE uint is_kept(uint keeps, bool left_only, bool right_only) { return keeps >> (left_only + 2 * right_only) & 1; }

// Declares `length`: for how many values of `k`, from 0 up to `most`, the expression `holds` does. It gallops, since
// most runs are short.
#define RUN_LENGTH(index_t, length, most, holds)             \
  index_t length = 0;                                        \
  for (index_t limit = (most); length < limit;) {            \
    const index_t k = min(2 * length, (length + limit) / 2); \
    const bool goes_on = holds;                              \
    limit = goes_on ? limit : k;                             \
    length = goes_on ? k + 1 : length;                       \
  }

// Declares `left` and `right`: the point `steps` elements along the walk through `lefts` elements `LEFT(i)` and
// `rights` elements `RIGHT(j)`, or one fewer where that would part a match. It is the cut that a merge would make,
// moved within its run of equal keys until both sides have given as many.
#define FIND_CUT(index_t, steps, lefts, rights, LEFT, RIGHT)                                                        \
  const index_t taken = min(steps, lefts + rights);                                                                 \
  FIND_SPLIT(index_t, left, taken, lefts, rights, less(RIGHT(j), LEFT(i)));                                         \
  index_t right = taken - left;                                                                                     \
  if (right < rights) {                                                                                             \
    const value_t key = RIGHT(right);                                                                               \
    RUN_LENGTH(index_t, left_run, left, !less(LEFT(left - 1 - k), key));                                            \
    RUN_LENGTH(index_t, right_run, min(right, left_run), !less(RIGHT(right - 1 - k), key));                         \
    const index_t surplus = left_run - right_run;                                                                   \
    RUN_LENGTH(index_t, partners, min(rights - right, surplus / 2 + (surplus != 0)), !less(key, RIGHT(right + k))); \
    left -= min(partners, (surplus + 1) / 2);                                                                       \
    right += min(partners, surplus / 2);                                                                            \
  }

#define LEFT_INPUT(i) left_load(begin.left + (i))
#define RIGHT_INPUT(j) right_load(begin.right + (j))

// That point, between two others.
INLINE cut_t find_cut(ENV, cut_t begin, cut_t end, ulong steps) {
  const ulong lefts = end.left - begin.left, rights = end.right - begin.right;
  FIND_CUT(ulong, steps, lefts, rights, LEFT_INPUT, RIGHT_INPUT)
  const cut_t cut = {begin.left + left, begin.right + right};
  return cut;
}

INLINE ulong total_size(ENV) { return left_size() + right_size(); }

// The same in the whole of both ranges.
INLINE cut_t cut_at(ENV, ulong steps) {
  const cut_t begin = {0, 0}, end = {left_size(), right_size()};
  return find_cut(env, begin, end, steps);
}
