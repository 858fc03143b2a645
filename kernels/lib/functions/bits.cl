// Compares `float`s by their bits, on a device that would take subnormals for zero. The host and the radix sort do not.
// `ints` is the type of as many `int`s.
#define vl_bits_size(ints, a) (as_##ints(a) & INT_MAX)
#define vl_bits_rank(ints, a) (as_##ints(a) < 0 ? -vl_bits_size(ints, a) : as_##ints(a))
#define vl_bits_compare(ints, a, relation, b) \
  (isunordered(a, b) ? (a)relation(b) : vl_bits_rank(ints, a) relation vl_bits_rank(ints, b))

#define vl_bits_less(ints, a, b) (!vl_bits_compare(ints, a, >=, b) & !isnan(a))
#define vl_bits_min(ints, a, b) (vl_bits_less(ints, b, a) ? (b) : (a))
#define vl_bits_max(ints, a, b) (vl_bits_less(ints, a, b) ? (b) : (a))
