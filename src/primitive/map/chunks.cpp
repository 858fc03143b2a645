#include "primitive/map/chunks.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "ir/accesses.hpp"
#include "ir/indices.hpp"
#include "primitive/planners.hpp"

namespace volley::detail {

namespace {

/// Larger buffers would be no faster.
constexpr std::size_t largest_buffer_bytes = std::size_t{16} << 20;

/// Forwards serves a shift to the left, backwards one to the right, and inwards a reversal.
enum class walk : std::uint8_t { forwards, backwards, inwards };

struct buffered_job {
  sequence in;
  operand_list outputs;
  std::initializer_list<walk> walks;
  const type* carried = nullptr;
  std::size_t most_chunks = most_planned_chunks;
};

/// The chunks in the order of the walk, or none if a store would spoil a chunk that has yet to be loaded.
std::vector<chunk> schedule(const buffered_job& job, std::size_t length, walk order) {
  std::vector<chunk> chunks;
  for (std::size_t begin = 0, end = job.in.size().high(); begin < end;) {
    // Only a walk inwards has to put up with chunks that are not aligned.
    const std::size_t taken = order == walk::backwards ? (end - 1) % length + 1 : std::min(length, end - begin);
    const bool from_front = order == walk::forwards || (order == walk::inwards && chunks.size() % 2 == 0);
    const std::size_t first = from_front ? std::exchange(begin, begin + taken) : end -= taken;
    chunks.push_back({first, taken, part_of(job.in, first, taken)});
    if (chunks.size() == 1 || begin == end) continue;

    const chunk& stored = chunks[chunks.size() - 2];
    // A select stores anywhere up to the end of its chunk.
    const std::size_t lowest = order == walk::forwards ? 0 : stored.first;
    const sequence unread = part_of(job.in, begin, end - begin);
    for (const sequence* out : job.outputs) {
      if (out != nullptr && spoils(part_of(*out, lowest, stored.first + stored.length - lowest), unread)) return {};
    }
  }
  return chunks;
}

void plan_buffered(plan& steps, const buffered_job& job, const std::function<void(const chunk&)>& store) {
  const auto is_overlapping = [&](const sequence* out) { return out != nullptr && overlaps(job.in, *out); };
  if (std::ranges::none_of(job.outputs, is_overlapping)) return steps.decline();
  const type& element = job.in.element();
  const std::size_t size = job.in.size().high();
  // Half of what is spare is left to the primitive itself.
  const std::size_t buffer_bytes =
      std::min({steps.spare_bytes() / 4, largest_buffer_bytes, steps.device().max_buffer_bytes});
  const std::size_t length = std::bit_floor(std::min(buffer_bytes / element.size, size));
  if (length == 0 || divide_up(size, length) > job.most_chunks) return steps.decline();
  const std::array buffers{steps.scratch(element, length), steps.scratch(element, length)};
  std::array<sequence, 2> cells;
  if (job.carried != nullptr) cells = {steps.scratch(*job.carried, 1), steps.scratch(*job.carried, 1)};
  if (steps.failed()) return;

  std::vector<chunk> chunks;
  for (const walk order : job.walks) {
    if (chunks.empty()) chunks = schedule(job, length, order);
  }
  if (chunks.empty()) return steps.decline();
  const auto load = [&](std::size_t index) {
    const sequence copy = buffers.at(index % 2).first(chunks[index].in.size());
    plan_map(steps, std::exchange(chunks[index].in, copy), copy);
  };
  load(0);
  for (std::size_t index = 0; index < chunks.size() && !steps.failed(); ++index) {
    if (index + 1 < chunks.size()) {
      load(index + 1);
      if (job.carried != nullptr) {
        chunks[index].after = cells.at(index % 2);
        chunks[index + 1].before = cell_value(*job.carried, cells.at(index % 2).array()->memory());
      }
    }
    store(chunks[index]);
  }
}

/// `out`, with its last element also stored in `last`.
sequence keeping_last(const sequence& out, const sequence& last) {
  const auto store = [=](const window& part, const term& index, const term& value) {
    const term stored = index_plus((part.offset + 1).as_term(), index);
    return sequenced(out.store(part, index, value),
                     choose(equals(stored, out.size().as_term()), last.store(index_literal(0), value), nothing()));
  };
  return lazy(last.element(), out.size(), out.origin(), nullptr, store);
}

}  // namespace

void plan_scan_chunk(plan& steps, const scan_job& job, const chunk& part, const sequence& out) {
  scan_job own{part.in, out, job.combine, part.before ? part.before : job.init, job.exclusive, job.total};
  if (part.after && own.init) own.total = part.after;
  if (part.after && !own.init) own.out = keeping_last(out, *part.after);
  plan_scan(steps, own);
}

void plan_select_chunk(plan& steps, const select_job& job, const chunk& part, const sequence& total) {
  const count kept = part.before ? count(part.before, 0, part.first) : count(0);
  select_job own{part.in, job.kept.slice(kept, part.length)};
  if (job.rejected) own.rejected = job.rejected->slice(count(part.first) - kept, part.length);
  const auto add_kept = [kept](const term& more) { return index_plus(kept.as_term(), more); };
  plan_select(steps, own, transforming(part.after.value_or(total), index_type(), add_kept));
}

void map_in_chunks(plan& steps, const sequence& in, const sequence& out) {
  plan_buffered(steps, {in, {&out}, {walk::forwards, walk::backwards, walk::inwards}},
                [&](const chunk& part) { plan_map(steps, part.in, part.of(out)); });
}

void scan_in_chunks(plan& steps, const scan_job& job) {
  plan_buffered(steps, {job.in, {&job.out}, {walk::forwards}, &job.in.element()},
                [&](const chunk& part) { plan_scan_chunk(steps, job, part, part.of(job.out)); });
}

void scan_after_move(plan& steps, const scan_job& job) {
  const bool holds_input = job.out.array() != nullptr && &job.out.element() == &job.in.element();
  // The scan below has the very same sequence on both sides, and so does not come here again.
  const bool has_moved = job.in.from() == job.out.from() && job.in.offset().same_as(job.out.offset());
  if (!holds_input || has_moved || !overlaps(job.in, job.out)) return steps.decline();
  scan_job in_place = job;
  in_place.in = job.out;
  plan_map(steps, job.in, job.out);
  plan_scan(steps, in_place);
}

void select_in_chunks(plan& steps, const select_job& job, const sequence& total, std::size_t most_chunks) {
  plan_buffered(steps, {job.in, {&job.kept, if_given(job.rejected)}, {walk::forwards}, &index_type(), most_chunks},
                [&](const chunk& part) { plan_select_chunk(steps, job, part, total); });
}

}  // namespace volley::detail
