// One work-item writes an output from front to back. It calls `OPEN(name, position)`; for each piece
// `PUT(name, k, value)` with every k below some count, and `FLUSH(name, count)`; and last `CLOSE(name)`. Pieces gather
// in private memory, which the compiler knows to alias no input.
//
// The file that includes this defines PIECE, the largest count. BYPASS says that the outputs are plain arrays, too
// large for the cache, of elements that divide a line; the kernel must then finish with `end_streaming`.
#include "lib/cache.cl"

#if !BYPASS || !defined(HAS_CACHE_HINTS)

#define OPEN(name, position)    \
  name##_t name##_piece[PIECE]; \
  ulong name##_next = (position)
#define PUT(name, k, value) name##_piece[k] = (value)
#define FLUSH(name, count)                                                                      \
  for (ulong put = 0; put < (count); ++put) name##_store(name##_next + put, name##_piece[put]); \
  name##_next += (count)
#define CLOSE(name) (void)0

#else

typedef struct {
  global uchar* to;  // Where the first byte of the piece goes.
  size_t held;       // The bytes that wait there for the rest of their line.
} outlet_t;

INLINE void write_plainly(global uchar* to, const uchar* from, size_t bytes) {
  for (size_t k = 0; k < bytes; ++k) to[k] = from[k];
}

INLINE void drain(outlet_t* outlet, uchar* piece, size_t added) {
  const size_t bytes = outlet->held + added;
  size_t done = min(bytes, -(size_t)outlet->to % CACHE_LINE);
  if (done) write_plainly(outlet->to, piece, done);
  for (; done + CACHE_LINE <= bytes; done += CACHE_LINE) STREAM_LINE(outlet->to + done, piece + done);
  outlet->to += done;
  outlet->held = bytes - done;
  if (outlet->held) __builtin_memmove(piece, piece + done, CACHE_LINE);
}

#define OPEN(name, position)                                                     \
  name##_t name##_piece[PIECE + 2 * CACHE_LINE / sizeof(name##_t)] LINE_ALIGNED; \
  outlet_t name##_outlet = {(global uchar*)(name##_data() + (position)), 0}
#define PUT(name, k, value) ((name##_t*)((uchar*)name##_piece + name##_outlet.held))[k] = (value)
#define FLUSH(name, count) drain(&name##_outlet, (uchar*)name##_piece, (count) * sizeof(name##_t))
#define CLOSE(name) write_plainly(name##_outlet.to, (const uchar*)name##_piece, name##_outlet.held)

#endif
