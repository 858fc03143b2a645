// Passes values of `acc_t` between running groups, on NVIDIA.
//
// `state` starts with a ticket counter, and then has one descriptor to a line. Every 32 bits of a value travel in one
// 64-bit word with their own epoch and kind, so there is neither a clearing launch nor a fence.
#include "lib/group.cl"

#define DESCRIPTOR(index) (state + 16 + (ACC_WORDS + 15) / 16 * 16 * (ulong)(index))

enum { PARTIAL, INCLUSIVE, EMPTY };

INLINE void publish(global ulong* descriptor, acc_t value, uint epoch, uint kind) {
  const acc_words_t sent = {value};
  UNROLL for (uint i = 0; i < ACC_WORDS; ++i)
    store_relaxed_long(descriptor + i, upsample(epoch * 2 + kind, sent.words[i]));
}

// Gives the descriptor's kind: EMPTY if it is stale or half written.
INLINE uint peek(const global ulong* descriptor, acc_t* value, uint epoch) {
  ulong words[(sizeof(acc_t) + 3) / 4];
  UNROLL for (uint i = 0; i < ACC_WORDS; ++i)
    words[i] = load_relaxed_long(descriptor + i);
  const uint tag = (uint)(words[0] >> 32);
  bool is_whole = tag / 2 == epoch;
  acc_words_t received;
  UNROLL for (uint i = 0; i < ACC_WORDS; ++i) {
    received.words[i] = (uint)words[i];
    is_whole &= (uint)(words[i] >> 32) == tag;
  }
  *value = received.value;
  return is_whole ? tag % 2 : EMPTY;
}
