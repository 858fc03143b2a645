// What the GPU radix sorts share: a pass sorts by one byte, and a group sorts a tile of items in local memory.
#include "radix_sort/keys.cl"

#define DIGITS 256
#define PASSES KEY_BYTES
#define TILE (GROUP * ITEMS)

// The passes to run, a bit for each, given the passes whose digit varies. An even number of them ends in the user's
// arrays. The one pass over keys of a byte goes with a copy instead.
INLINE uint passes_to_run(uint varying) {
  if (PASSES == 1) return 1;
  return popcount(varying) % 2 ? varying | (varying + 1) : varying;
}

INLINE bool runs_pass(uint passes, uint pass) { return passes >> pass & 1; }

INLINE uint passes_before(uint passes, uint pass) { return popcount(passes & ((1u << pass) - 1)); }

#if VALUE_BYTES == KEY_BYTES && KEY_BYTES >= 4

// A key and its value move in one access.
#if KEY_BYTES == 8
typedef ulong2 pair_t;
#else
typedef uint2 pair_t;
#endif

INLINE pair_t pair_of(item_t item) { return (pair_t)(item.key, item.value); }

INLINE item_t item_of(pair_t pair) {
  const item_t item = {pair.x, pair.y};
  return item;
}

typedef struct {
  pair_t pairs[TILE];
} tile_t;

INLINE item_t tile_item(const local tile_t* tile, uint i) { return item_of(tile->pairs[i]); }

INLINE void set_tile_item(local tile_t* tile, uint i, item_t item) { tile->pairs[i] = pair_of(item); }

#else

typedef struct {
  keys_t keys[TILE];
  values_t values[VALUE_BYTES ? TILE : 1];
} tile_t;

INLINE item_t tile_item(const local tile_t* tile, uint i) {
  item_t item = {0};
  item.key = tile->keys[i];
  if (VALUE_BYTES) item.value = tile->values[i];
  return item;
}

INLINE void set_tile_item(local tile_t* tile, uint i, item_t item) {
  tile->keys[i] = (keys_t)item.key;
  if (VALUE_BYTES) tile->values[i] = item.value;
}

#endif
