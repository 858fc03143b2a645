// One pass, of which each work-item does a span; or in a lone work-item many, over and over.
#include "lib/base.cl"

// Each pass reads its pending values anew.
#define RUN_PASS(number)                               \
  {                                                    \
    BEGIN;                                             \
    if (!pass_##number(env, GROUP_ID, GROUPS)) return; \
  }

KERNEL sweep(PARAMS, VL_UNUSED global ulong* state, ulong further_turns) {
  for (ulong turn = 0; turn <= (WAITS ? further_turns : 0); ++turn) {
    SECTIONS(RUN_PASS)
  }
}
