// Hints to a CPU's caches. Where the compiler lacks one of them, or the fence that goes with them, none is used.
#include "lib/base.cl"

#define CACHE_LINE 64
// Far enough ahead for memory to answer in time, and to get past the page edges at which hardware prefetch stops.
#define PREFETCH_DISTANCE 2048

#if defined(__x86_64__) && defined(__has_builtin)
#if __has_builtin(__builtin_nontemporal_store) && __has_builtin(__builtin_ia32_sfence) && \
    __has_builtin(__builtin_prefetch)
#define HAS_CACHE_HINTS
#endif
#endif

#ifdef HAS_CACHE_HINTS

// Writes the line at `to` without first reading it into the cache. `from` is in any address space, and need not be
// aligned.
#define STREAM_LINE(to, from)                                             \
  UNROLL for (uint part = 0; part < 2; ++part) {                          \
    uint8 words;                                                          \
    __builtin_memcpy(&words, (from) + sizeof words * part, sizeof words); \
    __builtin_nontemporal_store(words, (global uint8*)(to) + part);       \
  }

// Nothing else orders such stores before the end of the kernel.
INLINE void end_streaming(void) { __builtin_ia32_sfence(); }

// Says that `bytes` bytes are about to be read at `at`, and asks for as many further on. That never faults.
INLINE void read_ahead(const global void* at, uint bytes) {
  UNROLL for (uint k = 0; k < bytes && k < PREFETCH_DISTANCE; k += CACHE_LINE)
    __builtin_prefetch((const void*)((size_t)at + PREFETCH_DISTANCE + k));
}

// Asks for `bytes` bytes at `at`, for where the hardware cannot tell what comes next. That never faults either.
INLINE void fetch_soon(const global void* at, size_t bytes) {
  _Pragma("unroll 1") for (size_t k = 0; k < bytes; k += CACHE_LINE)
      __builtin_prefetch((const void*)((size_t)at + k), 0, 2);
}

#else

INLINE void end_streaming(void) {}
INLINE void fetch_soon(__attribute__((unused)) const global void* at, __attribute__((unused)) size_t bytes) {}
INLINE void read_ahead(__attribute__((unused)) const global void* at, __attribute__((unused)) uint bytes) {}

#endif

// For a loop over leftovers, which is not worth the time that vectorising it takes.
#ifdef __clang__
#define SCALAR _Pragma("clang loop vectorize(disable) unroll(disable)")
#else
#define SCALAR
#endif

// How many elements a loop takes between two hints: a power of two, and no more than a `ulong` has bits.
#define PIECE_OF(type) (sizeof(type) <= 16 ? 64u : sizeof(type) <= 128 ? 16u : 1u)
// For `name_streams`, where `ahead` is a `span_t` of positions.
#define FETCH_AHEAD(array) fetch_soon(array + ahead.begin, (ahead.end - ahead.begin) * sizeof *array)
// For `name_streams`, in a loop that is about to read PIECE elements from `first` on.
#define READ_AHEAD(array) read_ahead(array + first, PIECE * sizeof *array)
