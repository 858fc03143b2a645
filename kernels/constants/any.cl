// Fills the table of the constants that do not fit another kernel's arguments, a piece at each launch.
#include "lib/base.cl"

typedef struct {
  uint words[PIECE_BYTES / 4];
} piece_t;

KERNEL put_constants(PARAMS, global piece_t* table, ulong number, piece_t piece) { table[number] = piece; }
