// Runs of `value_t` in `tile`, a group's bytes of local memory.
#include "lib/async_copy.cl"

#define VALUE_BYTES ((uint)sizeof(value_t))
#define TILE_AT(byte) (*(local value_t*)(tile + (byte)))

// A sorted run in the tile. It starts at any byte, so that it can keep the alignment that it has in global memory.
typedef struct {
  uint byte, size;
} piece_t;

INLINE piece_t piece_at(uint index, uint size) {
  const piece_t piece = {index * VALUE_BYTES, size};
  return piece;
}

#if ASYNC_COPIES
// Starts to copy part of an array to the first line of the tile that is not `used`, at the same place within a line.
INLINE piece_t stage_array(local uchar* tile, uint* used, const global value_t* from, uint size) {
  const uint skew = (uint)(size_t)from % 128, end = skew + size * VALUE_BYTES;
  const global uchar* line = (const global uchar*)from - skew;
  for (uint byte = LID * 16; byte < end; byte += GROUP * 16) {
    if (byte + 16 > skew) copy_async(tile + *used + byte, line + byte, min(end - byte, 16u));
  }
  const piece_t piece = {*used + skew, size};
  *used += (end + 127) / 128 * 128;
  return piece;
}
#endif
