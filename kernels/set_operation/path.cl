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
#define RUN_LENGTH(length, most, holds)                    \
  ulong length = 0;                                        \
  for (ulong limit = (most); length < limit;) {            \
    const ulong k = min(2 * length, (length + limit) / 2); \
    const bool goes_on = holds;                            \
    limit = goes_on ? limit : k;                           \
    length = goes_on ? k + 1 : length;                     \
  }

#define LEFT(i) (in_tile ? tile[(uint)(i)] : left_load(i))
#define RIGHT(i) (in_tile ? tile[(uint)(i)] : right_load(i))

// The point `steps` elements past `begin`, or one fewer where that would part a match. It is the cut that a merge
// would make, moved within its run of equal keys until both sides have given as many.
INLINE cut_t find_cut(ENV, cut_t begin, cut_t end, ulong steps, const bool in_tile, const local value_t* tile) {
  const ulong lefts = end.left - begin.left, rights = end.right - begin.right;
  steps = min(steps, lefts + rights);
  FIND_SPLIT(ulong, split, steps, lefts, rights, less(RIGHT(begin.right + j), LEFT(begin.left + i)));
  cut_t cut = {begin.left + split, begin.right + steps - split};
  if (cut.right == end.right) return cut;
  const value_t key = RIGHT(cut.right);
  RUN_LENGTH(left_run, split, !less(LEFT(cut.left - 1 - k), key));
  RUN_LENGTH(right_run, min(steps - split, left_run), !less(RIGHT(cut.right - 1 - k), key));
  const ulong surplus = left_run - right_run;
  if (surplus == 0) return cut;
  RUN_LENGTH(partners, min(end.right - cut.right, surplus / 2 + 1), !less(key, RIGHT(cut.right + k)));
  cut.left -= min(partners, (surplus + 1) / 2);
  cut.right += min(partners, surplus / 2);
  return cut;
}

INLINE ulong total_size(ENV) { return left_size() + right_size(); }

// The same in the whole of both ranges.
INLINE cut_t cut_at(ENV, ulong steps) {
  const cut_t begin = {0, 0}, end = {left_size(), right_size()};
  return find_cut(env, begin, end, steps, false, 0);
}
