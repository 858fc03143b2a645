// The parts of lines, and the order of their elements. A part has `each` elements, and the first `longer_parts` of a
// line have one more.
#include "lib/base.cl"

typedef struct {
  in_t value;
  uint at;  // In its part.
} entry_t;

// Its padding is set too, since entries are copied whole.
INLINE entry_t entry_of(in_t value, uint at) {
  entry_t entry = ZERO(entry_t);
  entry.value = value;
  entry.at = at;
  return entry;
}

// `before`, with ties going to the earlier position.
INLINE bool precedes(ENV, entry_t one, entry_t other) {
  const bool is_earlier = one.at < other.at;
  return before(is_earlier ? other.value : one.value, is_earlier ? one.value : other.value) != is_earlier;
}

INLINE uint part_size(ENV, at_t part) { return each() + (part < longer_parts()); }

INLINE at_t part_start(ENV, at_t part) { return part * each() + min(part, longer_parts()); }

INLINE void store_entry(ENV, at_t line, at_t part, uint rank, entry_t entry) {
  const ulong to = (ulong)(line * parts() + part) * taken() + rank;
  out_store(to, entry.value);
  // A comparator that is no strict order may leave any entry here, and a later launch loads from its position.
  positions_store(to, part_start(env, part) + min(entry.at, part_size(env, part) - 1));
}
