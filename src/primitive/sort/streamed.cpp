// Only the device can compare two keys, so it merges too. It sorts a sample of the runs, from which the host learns
// which part of each run can reach a given stretch of the result; those parts are then sorted together.
#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <volley/detail/primitive/sizes.hpp>

#include "primitive/map/map.hpp"
#include "primitive/sort/sort.hpp"
#include "staging/streaming.hpp"

namespace volley::detail {

namespace {

/// Fewer and longer runs make for longer transfers in the merge.
constexpr std::size_t preferred_runs = 64;
/// The sample is sorted in the same way, and so must be smaller than the data.
constexpr std::size_t shortest_block = 4;
constexpr std::size_t shortest_stretch = 64;

struct records {
  sequence keys;
  std::optional<sequence> values;

  [[nodiscard]] sequence items() const { return records_of(keys, values); }
  [[nodiscard]] records slice(std::size_t first, std::size_t size) const {
    return {keys.slice(first, size), values ? std::optional(values->slice(first, size)) : std::nullopt};
  }
  /// Records of the same types, in what `make` gives for each type.
  template <class Make>
  [[nodiscard]] records like(Make make) const {
    return {make(keys.element()), values ? std::optional(make(values->element())) : std::nullopt};
  }
};

/// One pass: fills `sorted`, sorts that, and passes on a part of it. Either map may be left out.
struct sort_pass {
  std::optional<map_job> before;
  sort_job sorted;
  std::optional<map_job> after;
};

void describe(outline& to, const sort_pass& job) {
  const auto& [before, sorted, after] = job;
  if (before) {
    to.reads(before->in).writes(before->out).function(sorted.less, sorted.keys.element());
  } else {
    describe(to, sorted);
  }
  if (after) to.reads(after->in).writes(after->out);
}

void plan_sort_pass(planner& steps, const sort_pass& job) {
  steps.restartable();
  if (job.before) plan_map(steps, *job.before);
  plan_sort(steps, job.sorted);
  if (job.after) plan_map(steps, *job.after);
}

/// Run `i` is `[bounds[i], bounds[i + 1])`.
using run_bounds = std::span<const std::size_t>;

/// The runs, cut into blocks that are put in the stable order of their first keys. Take the blocks before any one of
/// them, B. All that precedes B's first element is among them, and all of them but each run's last precede it wholly.
class block_order {
 public:
  block_order(call& self, const sequence& keys, run_bounds bounds, std::size_t block, const binary& less)
      : bounds_(bounds), block_(block) {
    const storage& memory = *keys.array()->memory();
    memory.memory()->order.wait();
    const std::size_t key_bytes = keys.element().size;
    std::vector<std::byte> firsts;
    for (std::uint32_t run = 0; run + 1 < bounds.size(); ++run) {
      for (std::size_t at = bounds[run]; at < bounds[run + 1]; at += block) {
        firsts.insert(firsts.end(), memory.host() + at * key_bytes, memory.host() + (at + 1) * key_bytes);
        runs_.push_back(run);
      }
    }
    const std::vector<std::uint32_t> unsorted = runs_;
    sort(self, host_sequence(keys.element(), firsts.data(), runs_.size()),
         host_sequence(unsigned_type(sizeof(std::uint32_t)), runs_.data(), runs_.size()), less);
    // An order that contradicts itself may repeat some blocks and lose others, and the parts would then fall short.
    std::vector<std::ptrdiff_t> surplus(bounds.size());
    for (const std::uint32_t run : unsorted) --surplus[run];
    for (const std::uint32_t run : runs_) ++surplus[std::min<std::size_t>(run, bounds.size() - 1)];
    if (std::ranges::min(surplus) < 0) runs_ = unsorted;
    below_.ends.assign(bounds.begin(), bounds.end() - 1);
    above_ = below_;
  }

  /// How far the parts below can exceed their stretch.
  [[nodiscard]] std::size_t slack() const { return 2 * bounds_.size() * block_; }

  /// For each run, a part that has all of its elements in the stretch `[begin, end)` of the result. What lies before
  /// the part comes before the stretch, and what lies after comes after. Stretches must be asked for in order.
  std::vector<interval> parts_for(std::size_t begin, std::size_t end) {
    const std::size_t runs = below_.ends.size();
    while (below_.blocks < runs_.size() && below_.elements + block_ <= begin) advance(below_);
    while (above_.blocks < runs_.size() && above_.elements < end + runs * block_) advance(above_);
    std::vector<interval> parts;
    parts.reserve(runs);
    for (std::size_t run = 0; run < runs; ++run) {
      const std::size_t taken = below_.ends[run] - bounds_[run];
      parts.push_back({below_.ends[run] - std::min(taken, block_), above_.ends[run]});
    }
    return parts;
  }

 private:
  /// The first `blocks` blocks.
  struct prefix {
    std::size_t blocks = 0;
    std::size_t elements = 0;
    std::vector<std::size_t> ends;
  };

  void advance(prefix& taken) const {
    const std::uint32_t run = runs_[taken.blocks++];
    const std::size_t size = std::min(block_, bounds_[run + 1] - taken.ends[run]);
    taken.ends[run] += size;
    taken.elements += size;
  }

  run_bounds bounds_;
  std::size_t block_;
  std::vector<std::uint32_t> runs_;  ///< Of each block.
  prefix below_;
  prefix above_;
};

/// Merges runs of `from` into the same positions of `to`, a `stretch` of elements at a time. Gives a shortage.
error merge_runs(call& self, const records& from, run_bounds bounds, const records& to, std::size_t stretch,
                 const binary& less) {
  block_order order(self, from.keys, bounds, std::max(stretch / 16 / bounds.size(), shortest_block), less);
  const std::size_t size = bounds.back() - bounds.front();
  const sequence result = to.slice(bounds.front(), size).items();
  const sequence runs = from.items();
  pipeline pipe(self, {&runs}, {&result});
  for (std::size_t begin = 0; begin < size && !self.failed(); begin += stretch) {
    const sequence out = part_of(result, begin, stretch);
    const records room = from.like([&](const type& of) { return pipe.buffer(of, stretch + order.slack()); });
    std::size_t loaded = 0;
    std::size_t before = 0;
    const std::vector<interval> parts = order.parts_for(begin, begin + out.size().high());
    for (std::size_t run = 0; run < parts.size(); ++run) {
      const records part = from.slice(parts[run].begin, parts[run].size());
      const records place = room.slice(loaded, parts[run].size());
      pipe.upload(part.keys, place.keys);
      if (part.values) pipe.upload(*part.values, *place.values);
      loaded += parts[run].size();
      before += parts[run].begin - bounds[run];
    }
    const records together = room.slice(0, loaded);
    const map_job wanted{together.items().slice(begin - before, out.size()), out};
    error shortage = pipe.pass(sort_pass{{}, {together.keys, together.values, less}, wanted}, plan_sort_pass);
    if (shortage) return shortage;
  }
  return {};
}

/// Sorts chunks of `data` into `runs`, and gives their bounds.
std::vector<std::size_t> sort_runs(call& self, const records& data, const records& runs, const binary& less) {
  std::vector<std::size_t> bounds{0};
  const sequence all = runs.items();
  const streamed_ranges job{data.items(), {&all}, nullptr, all.element().size * 3 / 2, preferred_runs};
  for_each_chunk(self, job, [&](pipeline& pipe, const chunk& part) {
    const records run = runs.slice(part.first, part.length);
    error shortage =
        pipe.pass(sort_pass{map_job{part.in, run.items()}, {run.keys, run.values, less}, {}}, plan_sort_pass);
    if (!shortage) bounds.push_back(part.first + part.length);
    return shortage;
  });
  return bounds;
}

}  // namespace

void stream_sort(call& self, const sort_job& job) {
  const sequence& keys = job.keys;
  const binary& less = job.less;
  const std::size_t size = resolve(self, keys.size()).low();
  if (size == 0 || self.failed()) return;
  const records data = records{keys, job.values}.slice(0, size);
  const auto on_host = [&](const type& of) { return host_temporary(self, of, size); };
  records from = data.like(on_host);
  std::vector<std::size_t> bounds = sort_runs(self, data, from, less);
  if (self.failed()) return;

  // The data is not written before the last round, and the runs stay whole, so a round can always start again.
  std::optional<records> spare;
  for (std::size_t stretch = std::max(bounds[1], shortest_stretch); !self.failed();) {
    // Any more at once, and each would give too few elements for a transfer.
    const std::size_t ways = std::clamp<std::size_t>(stretch / 1024, 4, 1024);
    const std::size_t runs = bounds.size() - 1;
    const bool is_last = runs <= ways;
    if (!is_last && !spare) spare = data.like(on_host);
    std::vector<std::size_t> merged{0};
    error shortage;
    for (std::size_t run = 0; run < runs && !shortage && !self.failed(); run += ways) {
      const run_bounds group = run_bounds(bounds).subspan(run, std::min(ways, runs - run) + 1);
      shortage = merge_runs(self, from, group, is_last ? data : *spare, stretch, less);
      merged.push_back(group.back());
    }
    if (shortage) {
      self.state().log("not a merge of " + std::to_string(stretch) + " elements at a time: " + shortage.message());
      if (stretch <= shortest_stretch) self.fail(shortage);
      stretch /= 2;
      continue;
    }
    if (self.failed()) return;
    self.state().log("merged " + std::to_string(runs) + " sorted runs into " + std::to_string(merged.size() - 1));
    self.state().report.add({"sorted runs merged", std::nullopt});
    if (is_last) return;
    std::swap(from, *spare);
    bounds = std::move(merged);
  }
}

}  // namespace volley::detail
