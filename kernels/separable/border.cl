// What lies beyond the ends of a line. `outside(channel)` is the value of a constant border.
#include "lib/base.cl"

// The values of `border()`, as the host's border_mode has them.
enum { CLAMP, REFLECT, WRAP, CONSTANT };

INLINE bool is_outside(ENV, at_t index, at_t length) { return border() == CONSTANT && (index < 0 || index >= length); }

// No result needs an index that lies more than `length` beyond an end. Such a one only stays in bounds.
INLINE at_t folded(ENV, at_t index, at_t length) {
  if (border() == WRAP) index += index < 0 ? length : index >= length ? -length : 0;
  if (border() == REFLECT) index = index < 0 ? -1 - index : index >= length ? 2 * length - 1 - index : index;
  return clamp(index, (at_t)0, length - 1);
}

// The channel of a row's sample, which may lie before the row.
INLINE at_t channel_of(at_t sample) { return (sample % CHANNELS + CHANNELS) % CHANNELS; }

// The same channel of the pixel that stands for that of `sample`.
INLINE at_t folded_sample(ENV, at_t sample, at_t pixels) {
  return folded(env, (sample - channel_of(sample)) / CHANNELS, pixels) * CHANNELS + channel_of(sample);
}
