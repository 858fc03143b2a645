// Passes values of `acc_t` between running groups.
//
// `state` starts with a line for a ticket counter, and then has a line for each descriptor. Every 16 bits of a value
// travel in one word with the launch's epoch, so there is neither a clearing launch nor a fence. Whoever writes a
// descriptor twice in a launch writes the same bits.
#include "lib/group.cl"
#include "lib/signals.cl"

// Groups that poll one line slow one another.
#define DESCRIPTOR(index) (state + 16 * ((ulong)(index) + 1))

INLINE void publish(global uint2* descriptor, acc_t value, uint epoch) {
  const acc_words_t sent = {value};
  UNROLL for (uint i = 0; i < ACC_WORDS; ++i)
    store_pair(descriptor + i, (uint2)(sent.words[i] & 0xffff, sent.words[i] >> 16) | epoch << 16);
}

// Gives whether the value has arrived whole.
INLINE bool peek(const global uint2* descriptor, acc_t* value, uint epoch) {
  uint2 pairs[ACC_WORDS];
  UNROLL for (uint i = 0; i < ACC_WORDS; ++i)
    pairs[i] = load_pair(descriptor + i) ^ epoch << 16;
  uint all_bits = 0;
  acc_words_t received;
  UNROLL for (uint i = 0; i < ACC_WORDS; ++i) {
    received.words[i] = pairs[i].x | pairs[i].y << 16;
    all_bits |= pairs[i].x | pairs[i].y;
  }
  *value = received.value;
  return all_bits >> 16 == 0;
}
