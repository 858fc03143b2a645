// Positions in an image, whose x counts samples: CHANNELS for each pixel. A struct and not a vector, which would stop a
// CPU's compiler from vectorising loops.
#include "lib/base.cl"

INLINE place_t moved(place_t from, at_t x, at_t y, at_t z) {
  from.x += x;
  from.y += y;
  from.z += z;
  return from;
}

INLINE place_t place_at(at_t x, at_t y, at_t z) {
  const place_t made = {.x = x, .y = y, .z = z};
  return made;
}

#if BOXED
// The first sample of the box around `centre`.
INLINE place_t corner_of(ENV, place_t centre) {
  return moved(centre, -anchor().x * CHANNELS, -anchor().y, -anchor().z);
}
#endif
