// The shorter side is sorted, each key of the longer is looked up in it, and the runs that they find are expanded.
#include <algorithm>
#include <array>

#include "ir/access.hpp"
#include "ir/indices.hpp"
#include "primitive/bisect/bisect.hpp"
#include "primitive/join/join.hpp"
#include "primitive/map/map.hpp"
#include "primitive/sort/sort.hpp"
#include "staging/chunks.hpp"

namespace volley::detail {

namespace {

/// Each takes about twenty launches.
constexpr std::size_t most_block_pairs = 1024;

term is_not_after(const term& key, const term& other) { return is_not(ordered(other, key)); }

/// A block of the shorter side in order.
class sorted_block {
 public:
  sorted_block(planner& steps, const sequence& side, std::size_t first, std::size_t length) : first_(first) {
    const sequence block = part_of(side, first, length);
    const type& position = counter_type(length);
    keys_ = steps.scratch(side.element(), block.size());
    rows_ = steps.scratch(position, block.size());
    plan_map(steps, {paired(block, counting(literal(position, 0), block.size())), paired(keys_, rows_)});
    plan_sort(steps, {.keys = keys_, .values = rows_, .less = ordered, .is_frugal = true});
    run_ends_ = steps.scratch(position, block.size());
    plan_bisect(steps, {keys_, keys_, run_ends_, is_not_after});
  }

  /// Plans the search for each of `sought`. The job's rows are theirs, and it makes the row of each partner.
  expand_job partners_of(planner& steps, const sequence& sought) const {
    const sequence starts = steps.scratch(rows_.element(), sought.size());
    const sequence counts = steps.scratch(rows_.element(), sought.size());
    const auto note = [&](const term& row, const term& place) {
      const term key = sought.load(row);
      const auto is_at = [&](const term& at) {
        return choose(ordered(at, keys_.size().as_term()), equals(keys_.scattered().load(at), key),
                      literal(bool_type(), 0));
      };
      // Most keys are unique, and need no look at another line of memory.
      const term run_end = convert(index_type(), run_ends_.scattered().load(place));
      const term length = choose(is_at(index_after(place)), index_minus(run_end, place), index_literal(1));
      return choose(is_at(place), sequenced(starts.store(row, place), counts.store(row, length)),
                    counts.store(row, index_literal(0)));
    };
    plan_bisect(steps, {keys_, sought, sink(index_type(), sought.size(), {}, note), ordered});
    const auto partner = [starts, rows = rows_.scattered(), first = first_](const term& row, const term& rank) {
      const term place = index_plus(convert(index_type(), starts.load(row)), rank);
      return index_plus(index_setting(first), convert(index_type(), rows.load(place)));
    };
    return {converted(counts, index_type()), partner, {}};
  }

 private:
  std::size_t first_;
  sequence keys_;
  sequence rows_;
  sequence run_ends_;
};

/// Joins each block of one side with each of the other.
class block_join {
 public:
  explicit block_join(const join_job& job)
      : sorts_left_(job.left.size().high() < job.right.size().high()),
        shorter(sorts_left_ ? job.left : job.right),
        longer(sorts_left_ ? job.right : job.left) {}

  [[nodiscard]] std::size_t block_pairs() const {
    return (count(divide_up(shorter.size().high(), shorter_block)) * divide_up(longer.size().high(), longer_block))
        .high();
  }

  /// `start` is that of `expand_job`.
  void plan(planner& steps, const counted_output& out, term start) const {
    std::size_t left_to_do = block_pairs();
    std::array<sequence, 2> totals{out.total};
    if (left_to_do > 1) totals = {steps.scratch(index_type(), 1), steps.scratch(index_type(), 1)};

    const auto join_block = [&](planner& inner, const sorted_block& sorted, std::size_t first) {
      expand_job found = sorted.partners_of(inner, part_of(longer, first, longer_block));
      found.make = [&, partner = found.make](const term& row, const term& rank) {
        const term own = index_plus(index_setting(first), row);
        return sorts_left_ ? pair_of(partner(row, rank), own) : pair_of(own, partner(row, rank));
      };
      found.out = {out.elements, left_to_do == 1 ? out.total : totals.at(left_to_do % 2)};
      found.start = start;
      plan_expand(inner, found);
    };
    for (std::size_t begin = 0; begin < shorter.size().high() && !steps.failed(); begin += shorter_block) {
      const auto join_blocks = [&](planner& inner) {
        const sorted_block sorted(inner, shorter, begin, shorter_block);
        for (std::size_t first = 0; first < longer.size().high() && !inner.failed(); first += longer_block) {
          inner.choose({{nullptr, [&](planner& innermost) { join_block(innermost, sorted, first); }}});
          if (inner.failed() || left_to_do == 1) return;
          start = cell_value(index_type(), totals.at(left_to_do-- % 2).array()->memory());
        }
      };
      steps.choose({{nullptr, join_blocks}});
    }
  }

 private:
  bool sorts_left_;

 public:
  const sequence& shorter;
  const sequence& longer;
  std::size_t shorter_block = shorter.size().high();
  std::size_t longer_block = longer.size().high();
};

/// Counts all pairs before it writes any, and so joins each pair of blocks twice.
void join_in_blocks(planner& steps, const join_job& job) {
  const auto& [elements, total] = job.out;
  if (elements && (overlaps(job.left, *elements) || overlaps(job.right, *elements))) return steps.decline();
  block_join blocks(job);
  const std::size_t position_bytes = counter_type(blocks.shorter_block).size;
  const std::size_t share = steps.spare_bytes() / 5 * 2;
  blocks.shorter_block =
      std::clamp<std::size_t>(share / (2 * job.left.element().size + 3 * position_bytes), 1, blocks.shorter_block);
  blocks.longer_block = std::clamp<std::size_t>(share / (2 * position_bytes), 1, blocks.longer_block);
  if (blocks.block_pairs() > most_block_pairs) return steps.decline();
  if (!elements) return blocks.plan(steps, job.out, nullptr);

  // The pairs start from a number at which none fits, unless all do.
  const sequence counted = steps.scratch(index_type(), 1);
  const sequence start = steps.scratch(index_type(), 1);
  if (steps.failed()) return;
  blocks.plan(steps, {std::nullopt, counted}, nullptr);
  const auto start_for = [&](const term& pairs) {
    return choose(ordered(job.out.elements->size().as_term(), pairs), index_literal(most_counted), index_literal(0));
  };
  plan_map(steps, {transformed(counted, index_type(), start_for), start});
  blocks.plan(steps, {elements, discarding().first(1)}, cell_value(index_type(), start.array()->memory()));
  plan_map(steps, {counted, total});
}

}  // namespace

void plan_join(planner& steps, const join_job& job) {
  steps.choose({{"join", [&](planner& inner) { block_join(job).plan(inner, job.out, nullptr); }},
                {"join in blocks", [&](planner& inner) { join_in_blocks(inner, job); }}});
}

}  // namespace volley::detail
