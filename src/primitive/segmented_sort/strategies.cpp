#include <algorithm>
#include <cstdint>

#include "primitive/merge/shape.hpp"
#include "primitive/segmented_sort/segmented_sort.hpp"
#include "primitive/segmented_sort/tuning.hpp"
#include "primitive/sort/sort.hpp"

// The host cannot know how long the segments are, so it plans the passes that the longest possible one needs. They
// cost little where there is nothing to merge.
namespace volley::detail {

namespace {

/// The windows of a merging group, which has four work-items to search for each.
std::size_t most_windows(const shape& form) { return std::clamp<std::size_t>(form.group / 4, 1, 16); }

program build_segment_pass(planner& steps, const segment_sort_job& job, const shape& form, const sequence& in,
                           const sequence& out) {
  recipe description(steps.kernels() == family::cpu ? "segmented_sort/cpu.cl" : "segmented_sort/gpu.cl");
  description.input("in", in).output("out", out, in.element()).allow_in_place().input("offsets", job.offsets);
  description.uniform("segments", job.segments).uniform("skipped", job.skipped).uniform("longest", job.longest);
  if (steps.can().lanes == dialect::ptx && in.element().size <= 16)
    description.option("-cl-nv-maxrregcount=64");  // Four groups on each multiprocessor, where there would be two.
  return build_merge(steps, description.define("MOST_WINDOWS", most_windows(form)), form, in.element(), job.less);
}

void sort_chunks_and_merge(planner& steps, const segment_sort_job& job, bool may_copy) {
  const std::size_t size = job.keys.size().high();
  const shape form = merge_shape(steps, segmented_sort_tuning, job.keys.element(), size);
  const std::uint64_t windows = divide_up(size, form.tile());
  const auto levels = static_cast<std::uint32_t>(log2_up(windows));
  const bool copies = may_copy && levels > 0;
  const sequence spare = copies ? steps.scratch(job.keys.element(), job.keys.size()) : job.keys;
  const storage_ptr copy = copies ? spare.array()->memory() : nullptr;
  const storage_ptr owners = steps.scratch((windows + 1) * sizeof(std::uint64_t));
  const program in_place = build_segment_pass(steps, job, form, job.keys, job.keys);
  steps.restartable();
  steps.prepare(in_place, "find_owners", divide_up(windows + 1, form.group), {owners, windows});
  steps.launch(in_place, "sort_windows", windows, {owners, copy, 0U});

  if (!copies) {
    for (std::uint32_t level = 0; level < levels; ++level) {
      for (std::uint32_t step = level + 1; step-- > 0;)
        steps.launch(in_place, "exchange", windows, {owners, level, step});
      steps.launch(in_place, "sort_windows", windows, {owners, storage_ptr(), level + 1});
    }
    return;
  }
  const auto each = static_cast<std::uint32_t>(std::min<std::size_t>(
      divide_up(windows, looping_groups(form, steps.device(), size)), form.group == 1 ? windows : most_windows(form)));
  const std::size_t shares = divide_up(windows, each);
  const std::uint32_t passes = levels + levels % 2;
  if (steps.can().progress) {
    steps.launch(in_place, "merge_chunks", shares, {owners, windows, each, copy, steps.zeroed_scratch(256)});
  } else if (steps.kernels() != family::cpu) {
    for (std::uint32_t pass = 0; pass < passes; ++pass)
      steps.launch(in_place, "merge_chunks", shares, {owners, windows, each, copy, pass});
  } else {
    const program outward = build_segment_pass(steps, job, form, job.keys, spare);
    const program homeward = build_segment_pass(steps, job, form, spare, job.keys);
    for (std::uint32_t pass = 0; pass < passes; ++pass)
      steps.launch(pass % 2 == 0 ? outward : homeward, "merge_chunks", shares, {owners, windows, each, pass});
  }
}

void sort_all_segments(planner& steps, const segment_sort_job& job) {
  steps.choose({{"segmented merge sort", [&](planner& inner) { sort_chunks_and_merge(inner, job, true); }},
                {"segmented sort in place", [&](planner& inner) { sort_chunks_and_merge(inner, job, false); }}});
  if (job.apart) plan_sort(steps, {*job.apart, std::nullopt, job.less});
  steps.restartable();
}

}  // namespace

void plan_sort_segments(planner& steps, const segment_sort_job& job) {
  steps.choose({{nullptr, [&](planner& inner) { sort_all_segments(inner, job); }}});
}

}  // namespace volley::detail
