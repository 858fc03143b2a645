// Finds where a merge of WAYS adjacent runs of `in` stands after a number of outputs.
//
// Cut what is left of each run into blocks of `step` elements, and order the blocks by their last elements. The lowest
// k blocks are then all among the next k * step + (WAYS - 1) * (step - 1) outputs. So blocks are taken while that many
// outputs are left, and then the step shrinks.
#include "lib/merge_path.cl"

#define WAYS 4

typedef struct {
  ulong start, run, end;
} ways_t;

// The runs that are merged into tile `index`, when runs are 2^level tiles long.
INLINE ways_t ways_of_tile(ENV, ulong index, uint level) {
  const ulong run = (ulong)TILE << level;
  const ways_t ways = {(index >> level) / WAYS * WAYS * run, run, size()};
  return ways;
}

INLINE ulong start_of_way(ways_t ways, uint way) { return min(ways.start + way * ways.run, ways.end); }

// Whether `other` goes before `own`, when it is of a `later` run or of an earlier one.
INLINE bool goes_before(ENV, value_t other, value_t own, bool later) {
  return less(later ? other : own, later ? own : other) == later;
}

// By one work-item, a block at a time. Steps are powers of two, so that different searches share their early probes.
INLINE void select_alone(ENV, ways_t ways, ulong left, ulong* at) {
  ulong end[WAYS];
  UNROLL for (uint way = 0; way < WAYS; ++way) {
    at[way] = start_of_way(ways, way);
    end[way] = start_of_way(ways, way + 1);
  }
  for (ulong step = 1ul << (63 - clz(left / WAYS | 1)); left; step /= 2) {
    value_t last[WAYS];
    UNROLL for (uint way = 0; way < WAYS; ++way)
      last[way] = in_load(min(at[way] + step, end[way]) - 1);
    while (left > WAYS * (step - 1)) {
      uint lowest = 0;
      value_t key = last[0];
      ulong from = at[0], to = end[0];
      UNROLL for (uint way = 1; way < WAYS; ++way) {
        const bool lower = at[way] != end[way] && (from == to || less(last[way], key));
        lowest = lower ? way : lowest;
        key = lower ? last[way] : key;
        from = lower ? at[way] : from;
        to = lower ? end[way] : to;
      }
      const ulong next = min(from + step, to);
      key = in_load(min(next + step, to) - 1);
      left -= next - from;
      UNROLL for (uint way = 0; way < WAYS; ++way) {
        at[way] = way == lowest ? next : at[way];
        last[way] = way == lowest ? key : last[way];
      }
    }
  }
}

// Blocks of each run that a group looks at in one round.
#define BLOCKS (GROUP / 2 / WAYS)

typedef struct {
  ulong at[WAYS];
  uint blocks[WAYS];  // to take in this round; zero between rounds
  uint left;
} edge_t;

// How many blocks of the other runs are lower than one of run `own`. Past a run's end, `lasts` repeats an element.
INLINE uint blocks_below(ENV, ways_t ways, const local edge_t* edge, const local value_t* lasts, uint own, value_t key,
                         uint step) {
  uint total = 0;
  UNROLL for (uint other = 1; other < WAYS; ++other) {
    const uint way = (own + other) % WAYS;
    uint below = 0;
    // The stride of one comes twice, since there are BLOCKS + 1 answers.
    UNROLL for (uint twice = BLOCKS; twice; twice /= 2) {
      const value_t last = lasts[way * BLOCKS + below + (twice + 1) / 2 - 1];
      below += goes_before(env, last, key, way > own) ? (twice + 1) / 2 : 0;
    }
    total += min(below, ((uint)(start_of_way(ways, way + 1) - edge->at[way]) + step - 1) / step);
  }
  return total;
}

INLINE void take_blocks(ways_t ways, local edge_t* edge, uint step) {
  uint left = edge->left, blocks = 0;
  UNROLL for (uint way = 0; way < WAYS; ++way)
    blocks += edge->blocks[way];
  UNROLL for (uint way = 0; way < WAYS; ++way) {
    // Only an order that contradicts itself has no lowest block.
    const uint wanted = blocks ? min(edge->blocks[way] * step, left) : left;
    const uint taken = valid_count(edge->at[way], start_of_way(ways, way + 1), wanted);
    edge->at[way] += taken;
    edge->blocks[way] = 0;
    left -= taken;
  }
  edge->left = left;
}

// By a whole group, for two edges at once, in a few rounds in which each work-item ranks one block. The runs have
// fewer than 2^31 elements. `lasts` has room for GROUP.
INLINE void select_together(ENV, ways_t ways, local edge_t* edges, local value_t* lasts) {
  const uint side = LID / (WAYS * BLOCKS), way = LID / BLOCKS % WAYS, block = LID % BLOCKS;
  local edge_t* const edge = edges + side;
  sync_group();
  while (edges[0].left || edges[1].left) {
    const uint left = edge->left, step = max((left + WAYS - 1) / (BLOCKS + WAYS - 1), 1u);
    const ulong begin = edge->at[way] + block * step, end = start_of_way(ways, way + 1);
    const value_t key = in_load(min(begin + step, end) - 1);
    lasts[LID] = key;
    sync_group();
    const uint rank = block + blocks_below(env, ways, edge, lasts + side * WAYS * BLOCKS, way, key, step);
    if (begin < end && rank < min(left, (uint)BLOCKS)) atomic_inc(&edge->blocks[way]);
    sync_group();
    if (way == 0 && block == 0) take_blocks(ways, edge, step);
    sync_group();
  }
}
