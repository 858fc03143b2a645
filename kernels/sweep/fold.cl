// Folds a value across a group under a commutative operator. Every work-item gets the same bits.
#include "lib/warp.cl"

// clang-format off
#if SHUFFLES
#define ROOM_SLOTS WARPS
#define FOLD_GROUP(type, operator, value)                                               \
  {                                                                                     \
    UNROLL for (uint distance = WARP_SIZE / 2; distance; distance /= 2) {               \
      union { uint words[(sizeof(type) + 3) / 4]; type whole; } other = {{0}};          \
      other.whole = value;                                                              \
      UNROLL for (uint word = 0; word < (sizeof(type) + 3) / 4; ++word)                 \
        other.words[word] = word_from_lane(other.words[word], LANE ^ distance);         \
      value = operator(value, other.whole);                                             \
    }                                                                                   \
    if (LANE == 0) ((local type*)room)[WARP] = value;                                   \
    FOLD_SLOTS(type, operator, value, WARPS)                                            \
  }
#else
#define ROOM_SLOTS GROUP
#define RAKES (GROUP < 16 ? GROUP : 16)
#define FOLD_GROUP(type, operator, value)                                               \
  {                                                                                     \
    ((local type*)room)[LID] = value;                                                   \
    sync_group();                                                                       \
    if (LID < RAKES) {                                                                  \
      for (uint slot = LID + RAKES; slot < GROUP; slot += RAKES)                        \
        value = operator(value, ((local type*)room)[slot]);                             \
      ((local type*)room)[LID] = value;                                                 \
    }                                                                                   \
    FOLD_SLOTS(type, operator, value, RAKES)                                            \
  }
#endif

#define FOLD_SLOTS(type, operator, value, slots)                                        \
  sync_group();                                                                         \
  value = ((local type*)room)[0];                                                       \
  UNROLL for (uint slot = 1; slot < slots; ++slot) value = operator(value, ((local type*)room)[slot]); \
  sync_group();
// clang-format on
