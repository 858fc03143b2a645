// The keys and values of a radix sort. `keys_t` is an unsigned integer of KEY_BYTES bytes, which holds the bits of a
// floating-point number if FLOATING is set. VALUE_BYTES is 0 if there are no values.
#include "lib/base.cl"

#if KEY_BYTES == 8
typedef ulong bits_t;
#define INFINITY_BITS 0x7ff0000000000000UL
#else
typedef uint bits_t;
#define INFINITY_BITS (KEY_BYTES == 2 ? 0x7c00u : 0x7f800000u)
#endif
#define ALL_BITS ((bits_t)(keys_t) ~(bits_t)0)
#define MAGNITUDE_BITS (ALL_BITS >> 1)

#if WIDE
typedef ulong position_t;
#else
typedef uint position_t;
#endif

#if VALUE_BYTES
#define USER_ARRAYS arrays(sorted_keys_data(), sorted_values_data())
#else
typedef uchar values_t;
#define USER_ARRAYS arrays(sorted_keys_data(), 0)
#endif

// Numbers floating-point keys from minus infinity up. Both zeros get one number, and so do all NaNs.
INLINE bits_t float_ordinal(bits_t key, bits_t magnitude) {
  const bits_t ordinal = key == magnitude ? INFINITY_BITS + magnitude : INFINITY_BITS - magnitude;
  return magnitude > INFINITY_BITS ? ALL_BITS : ordinal;
}

// The unsigned number by which a key is sorted. `flip` has the sign bit of a signed integer, and is inverted for a
// descending sort. Keys are never changed, only moved.
INLINE bits_t ordinal_of(bits_t key, bits_t flip) {
  return (FLOATING ? float_ordinal(key, key & MAGNITUDE_BITS) : key) ^ flip;
}

typedef struct {
  bits_t key;
  values_t value;
} item_t;

// An item that no other sorts after, in any digit.
INLINE item_t padding_item(bits_t flip) {
  item_t item = {0};
  item.key = FLOATING && flip ? INFINITY_BITS | ~MAGNITUDE_BITS : flip ^ ALL_BITS;
  return item;
}

typedef struct {
  global keys_t* keys;
  global values_t* values;
} arrays_t;

INLINE arrays_t arrays(global keys_t* keys, global values_t* values) {
  const arrays_t both = {keys, values};
  return both;
}

INLINE arrays_t arrays_from(arrays_t both, ulong first) {
  return arrays(both.keys + first, VALUE_BYTES ? both.values + first : 0);
}

INLINE arrays_t either(bool first, arrays_t a, arrays_t b) {
  return arrays(first ? a.keys : b.keys, first ? a.values : b.values);
}

INLINE item_t load_item(arrays_t from, size_t i) {
  item_t item = {0};
  item.key = from.keys[i];
  if (VALUE_BYTES) item.value = from.values[i];
  return item;
}

INLINE void store_item(arrays_t to, size_t i, item_t item) {
  to.keys[i] = (keys_t)item.key;
  if (VALUE_BYTES) to.values[i] = item.value;
}
