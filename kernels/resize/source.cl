// `source_row(y)` and `source_column(x)` give the offsets of the two rows or columns of the input that one of the
// output lies between, and the share of the second.
#include "lib/base.cl"

INLINE in_t between(ENV, in_t low, in_t high, weight_t share) { return blend(both(low, high), share); }
