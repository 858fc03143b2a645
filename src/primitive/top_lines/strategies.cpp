#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "ir/indices.hpp"
#include "primitive/map/map.hpp"
#include "primitive/sort/sort.hpp"
#include "primitive/tensors.hpp"
#include "primitive/top_lines/top_lines.hpp"
#include "primitive/top_lines/tuning.hpp"

namespace volley::detail {

namespace {

/// Keeping more in order costs the kernels as much as a sort.
constexpr std::size_t most_taken = 256;
/// The kernels number the elements of a part with a `uint`, and step past its end.
constexpr std::size_t longest_picked_part = std::size_t{1} << 30U;
/// Fewer neighbouring lines than this fill too little of a cache line or a vector to be read side by side.
constexpr std::size_t fewest_abreast = 8;

/// One launch of the kernel that takes the first `k` of each part of each line.
class picking {
 public:
  picking(planner& steps, const top_lines_job& job)
      : steps_(steps),
        job_(job),
        element_(job.in.memory.element()),
        starts_(starts_of(job.in, job.axis)),
        line_(job.in.axes[job.axis]),
        on_cpu_(steps.kernels() == family::cpu),
        abreast_(line_.stride != 1 && job.in.fastest_axis() != job.axis &&
                 starts_.axes.back().extent >= fewest_abreast),
        form_(steps.tuned(top_lines_tuning, element_.size, job.in.size())) {
    // A work-item has a bit of one word for each of its items.
    if (!on_cpu_) form_.items = std::min<std::size_t>(form_.items, 32);
    if (!on_cpu_ && job.k > form_.group) steps.decline();
  }

  [[nodiscard]] std::size_t lines() const { return starts_.size(); }

  /// Enough to fill the device, but each far longer than what is taken of it.
  [[nodiscard]] std::size_t best_parts() const {
    const std::size_t busy = form_.per_unit * steps_.device().compute_units * (on_cpu_ ? 1 : lines_in_group());
    const std::size_t shortest = std::max(16 * job_.k, on_cpu_ ? form_.items : team() * form_.items);
    const std::size_t filling = std::min(on_cpu_ ? divide_up(busy, lines()) : busy / lines(), line_.extent / shortest);
    return std::max(filling, divide_up(line_.extent, longest_part()));
  }

  /// The outputs take `k` for each part, line by line.
  void launch(std::size_t parts, const sequence& out, const sequence& positions) {
    if (divide_up(line_.extent, parts) > longest_part()) steps_.decline();
    const type& at = !on_cpu_ && job_.in.is_small() ? unsigned_type(4) : index_type();
    recipe description(on_cpu_ ? "top_lines/cpu.cl" : "top_lines/gpu.cl");
    description.input("in", job_.in.spanned()).output("out", out, element_).output("positions", positions, at);
    description.function("before", job_.before, element_).function("in_line", offsets_in(starts_), index_type());
    description.alias("at", at).uniform("taken", word(job_.k)).uniform("stride", stride_term(at, line_.stride));
    description.uniform("lines", setting(at, lines())).uniform("parts", setting(at, parts));
    description.uniform("each", word(line_.extent / parts)).uniform("longer_parts", setting(at, line_.extent % parts));
    if (on_cpu_) return launch_on_cpu(description, parts);

    const std::size_t groups = divide_up(lines() * parts, lines_in_group());
    if (groups > most_work_items / form_.group) steps_.too_large("there are too many lines for one grid");
    if (form_.group * (2 * entry_bytes() + 8) > steps_.local_bytes()) steps_.too_large("local memory is too small");
    description.define("ITEMS", form_.items).uniform("team", word(team())).uniform("abreast", word(abreast_ ? 1 : 0));
    steps_.launch(steps_.build(description, form_.group), "pick_first", groups);
  }

 private:
  static term word(std::size_t value) { return setting(unsigned_type(4), value); }

  [[nodiscard]] std::size_t entry_bytes() const { return pair_type(element_, unsigned_type(4)).size; }

  /// The work-items that share a part: one for each element that is taken, and along a long line twice as many, so that
  /// fewer of them hold several of those.
  [[nodiscard]] std::size_t team() const {
    constexpr std::size_t warp_lanes = 32;
    const std::size_t for_one_tile =
        std::max(divide_up(line_.extent, form_.items), std::min<std::size_t>(line_.extent, 4));
    const std::size_t wanted =
        std::min(for_one_tile, abreast_ ? form_.group / warp_lanes : std::max(2 * job_.k, warp_lanes));
    return std::min(std::bit_ceil(std::max(wanted, job_.k)), form_.group);
  }

  [[nodiscard]] std::size_t lines_in_group() const { return form_.group / team(); }

  [[nodiscard]] std::size_t longest_part() const {
    const std::size_t in_time = longest_span(steps_.device(), form_.group) / (on_cpu_ ? 1 : lines_in_group());
    return std::clamp(in_time, 16 * job_.k, longest_picked_part);
  }

  void launch_on_cpu(recipe& description, std::size_t parts) {
    // A GPU sets private memory aside for every work-item that it could run.
    const std::size_t slot_bytes = steps_.device().is_cpu() ? 16384 : 1024;
    constexpr std::size_t cache_line = 64;
    constexpr std::size_t rows = 4;
    const std::size_t bytes = std::bit_ceil(std::max<std::size_t>(element_.size, 4));
    const std::size_t lanes = divide_up(2 * cache_line, bytes);
    const std::size_t slots = divide_up(slot_bytes, bytes);
    // With several columns for each element that is taken, few have two of those.
    const std::size_t wanted = std::bit_ceil(abreast_ ? 4 * job_.k : 8 * job_.k);
    const std::size_t columns = std::min(std::max(wanted, lanes), slots);
    const std::size_t depth =
        rows * std::min<std::size_t>(divide_up(line_.extent / parts, columns * rows), abreast_ ? 4 : 16);
    const std::size_t together = abreast_ ? std::min(slots / columns, starts_.axes.back().extent) : 1;
    description.define("ROWS", rows).define("LANES", lanes).define("SLOTS", slots).uniform("columns", word(columns));
    description.define("STRIDED", line_.stride != 1 ? 1 : 0);
    description.uniform("depth", word(depth)).uniform("together", word(together));
    description.uniform("width", index_setting(starts_.axes.back().extent))
        .uniform("gap", stride_term(index_type(), starts_.axes.back().stride));
    const std::size_t groups = std::min(looping_groups(form_, steps_.device(), job_.in.size()), lines() * parts);
    const std::uint64_t room = together * job_.k + divide_up(2 * cache_line, entry_bytes());
    steps_.launch(steps_.build(description, 1), "pick_first", groups,
                  {steps_.scratch(groups * room * entry_bytes()), room});
  }

  planner& steps_;
  const top_lines_job& job_;
  const type& element_;
  tensor starts_;
  dimension line_;
  bool on_cpu_;
  bool abreast_;  ///< Whether neighbours in memory belong to neighbouring lines.
  shape form_;
};

/// What the parts of a line have given makes a shorter line. Equal elements are still in their first order there.
void pick_from_parts(planner& steps, const top_lines_job& job) {
  picking pass(steps, job);
  const std::size_t parts = pass.best_parts();
  if (parts == 1) return pass.launch(1, job.out, job.positions);
  const std::size_t length = parts * job.k;
  const sequence values = steps.scratch(job.in.memory.element(), pass.lines() * length);
  const sequence places = steps.scratch(counter_type(job.in.axes[job.axis].extent), values.size());
  pass.launch(parts, values, places);
  const auto store_place = [=](const window& part, const term& index, const term& among_parts) {
    const term line = divided(index, job.k, job.out.size().high());
    const term at = index_plus(operate(index_type(), "*", line, index_setting(length)), among_parts);
    return job.positions.store(part, index, places.scattered().load(at));
  };
  plan_top_lines(steps, {tensor::packed(values, std::array{pass.lines(), length}), 1, job.k, job.out,
                         lazy(index_type(), job.out.size(), {}, nullptr, store_place), job.before});
}

void pick_through_scratch(planner& steps, const top_lines_job& job) {
  const sequence values = steps.scratch(job.in.memory.element(), job.out.size());
  const sequence places = steps.scratch(counter_type(job.in.axes[job.axis].extent), job.out.size());
  picking(steps, job).launch(1, values, places);
  plan_map(steps, {paired(values, places), paired(job.out, job.positions)});
}

void pick_from_lines(planner& steps, const top_lines_job& job) {
  if (job.k > most_taken) return steps.decline();
  steps.choose({{"top of lines", [&](planner& inner) { pick_from_parts(inner, job); }},
                {"top of whole lines", [&](planner& inner) { picking(inner, job).launch(1, job.out, job.positions); }},
                {"through scratch", [&](planner& inner) { pick_through_scratch(inner, job); }}});
}

/// Sorts the numbers of all elements by their values, and then, stably, by their lines.
void pick_by_sorting(planner& steps, const top_lines_job& job) {
  const sequence lined = job.in.with_last(job.axis).elements();
  const std::size_t size = job.in.size();
  const std::size_t length = job.in.axes[job.axis].extent;
  const sequence numbers = steps.scratch(counter_type(size), size);
  const auto line_of = [=](const term& number) { return divided(convert(index_type(), number), length, size); };
  const auto sort_numbers = [&](const sequence& keys, const binary& less) {
    const auto body = [&](planner& inner) {
      const sequence copy = inner.scratch(keys.element(), size);
      plan_map(inner, {keys, copy});
      plan_sort(inner, {copy, numbers, less});
    };
    steps.choose({{nullptr, body}});
  };
  plan_map(steps, {counting(literal(numbers.element(), 0), size), numbers});
  sort_numbers(lined, job.before);
  if (size > length)
    sort_numbers(transformed(numbers, unsigned_type(size / length <= 65536 ? 2 : numbers.element().size), line_of),
                 ordered);

  const auto entry_at = [=](const term& index) {
    const term line = divided(index, job.k, job.out.size().high());
    const term start = operate(index_type(), "*", line, index_setting(length));
    const term rank = index_minus(index, operate(index_type(), "*", line, index_setting(job.k)));
    const term number = convert(index_type(), numbers.scattered().load(index_plus(start, rank)));
    return pair_of(lined.scattered().load(number), index_minus(number, start));
  };
  plan_map(steps, {tabulated(pair_type(lined.element(), index_type()), job.out.size(), {}, entry_at),
                   paired(job.out, job.positions)});
}

}  // namespace

void plan_top_lines(planner& steps, const top_lines_job& job) {
  steps.choose({{nullptr, [&](planner& inner) { pick_from_lines(inner, job); }},
                {"top of sorted lines", [&](planner& inner) { pick_by_sorting(inner, job); }}});
}

}  // namespace volley::detail
