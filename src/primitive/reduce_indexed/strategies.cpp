#include <volley/detail/algorithm/sieve.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>

#include "ir/access.hpp"
#include "ir/indices.hpp"
#include "ir/recognition.hpp"
#include "primitive/lines/lines.hpp"
#include "primitive/map/map.hpp"
#include "primitive/reduce_indexed/reduce_indexed.hpp"
#include "primitive/reduce_indexed/tuning.hpp"
#include "primitive/reduce_runs/reduce_runs.hpp"
#include "primitive/select/select.hpp"
#include "primitive/slices.hpp"
#include "primitive/sort/sort.hpp"

namespace volley::detail {

namespace {

/// The local memory for a group's tables, with which several groups share a compute unit.
constexpr std::size_t usual_table_bytes = std::size_t{40} << 10U;
/// Tables have at most one entry for this many items. With fewer, they cost more to clear and fold than they save.
constexpr std::size_t items_per_entry = 8;
/// Tables of this many entries are worth having for any input.
constexpr std::size_t few_entries = 4096;

const type& entry_type(const indexed_job& job) { return pair_type(job.accumulator(), bool_type()); }
std::size_t slots_of(const indexed_job& job) { return job.out.size().high(); }

term held_at(const indexed_job& job, const term& slot) {
  return convert(job.accumulator(), job.out.scattered().load(slot));
}

term fold_into(const indexed_job& job, const term& slot, const term& value) {
  return job.out.scattered().store(slot, job.combine(held_at(job, slot), value));
}

/// How many tables the job can afford.
std::size_t most_tables(const indexed_job& job) {
  return slots_of(job) == 0 ? 0 : std::max(job.in.size().high() / items_per_entry, few_entries) / slots_of(job);
}

/// On a GPU, also rounds the shape to whole runs.
recipe describe_items(const char* file, const indexed_job& job, shape& form) {
  recipe description(file);
  description.uniform("size", job.in.size()).uniform("out_size", job.out.size()).input("in", job.in);
  if (form.group > 1) {
    const std::size_t run = description.vectorize();
    form.items = divide_up(form.items, run) * run;
    description.define("ITEMS", form.items);
  }
  description.alias("slot", job.slot()).alias("acc", job.accumulator()).alias("entry", entry_type(job));
  return description.function("combine", job.combine, job.accumulator());
}

shape tuned_for(planner& steps, const indexed_job& job) {
  return steps.tuned(indexed_tuning, job.in.element().size, job.in.size().high());
}

/// Folds `number` tables, which start `pitch` entries apart, into the output.
void fold_tables(planner& steps, const indexed_job& job, const sequence& tables, std::size_t number,
                 std::size_t pitch) {
  const auto keep = [&](const term& slot, const term& entry) {
    return choose(member(entry, 1), fold_into(job, slot, member(entry, 0)), nothing());
  };
  plan_reduce_lines(steps, {{tables, {{number, pitch}, {slots_of(job), 1}}},
                            0,
                            sink(tables.element(), slots_of(job), {}, keep),
                            combining_kept(job.combine)});
}

void fill_tables_on_cpu(planner& steps, const indexed_job& job) {
  const std::size_t size = job.in.size().high();
  const std::size_t slots = slots_of(job);
  shape form = tuned_for(steps, job);
  const std::size_t busy = looping_groups(form, steps.device(), size);
  if (busy > most_tables(job)) return steps.decline();
  // Short spans keep a floating-point sum from outgrowing its terms.
  const std::size_t groups = std::max(busy, size / std::max<std::size_t>(64 * slots, 65536));
  const std::size_t entry_bytes = entry_type(job).size;
  const std::uint32_t copies = slots * entry_bytes <= 512 ? 4 : 1;
  const std::uint64_t pitch = slots + 64 / entry_bytes + 1;  // No two share a line.
  const sequence tables = steps.scratch(entry_type(job), groups * copies * pitch);
  recipe description = describe_items("reduce_indexed/cpu.cl", job, form);
  steps.prepare(steps.build(description.define("IN_TABLE", 1), 1), "fill_tables", groups,
                {tables.array()->memory(), pitch, copies});
  fold_tables(steps, job, tables, groups * copies, pitch);
}

void fill_private_tables(planner& steps, const indexed_job& job, std::size_t least_group) {
  if (steps.kernels() == family::cpu) return fill_tables_on_cpu(steps, job);
  const auto slots = static_cast<std::uint32_t>(slots_of(job));
  const std::size_t room = std::min(usual_table_bytes, steps.local_bytes() / 8 * 7) / job.accumulator().size;
  if (slots_of(job) == 0 || slots_of(job) > 64 || room / slots < least_group) return steps.decline();
  shape form = tuned_for(steps, job);
  form.group = std::min(form.group, std::bit_floor(room / slots));
  if (form.group < 2) return steps.too_large("the groups are too small to fold together");
  recipe description = describe_items("reduce_indexed/gpu_private.cl", job, form);
  const std::size_t groups = looping_groups(form, steps.device(), job.in.size().high());
  const sequence tables = steps.scratch(entry_type(job), groups * slots);
  steps.prepare(steps.build(description.define("ROOM", room), form.group), "fill_tables", groups,
                {tables.array()->memory(), slots});
  fold_tables(steps, job, tables, groups, slots);
}

/// `ATOMIC` of kernels/reduce_indexed/gpu_atomic.cl.
std::size_t atomic_number(const planner& steps, const indexed_job& job) {
  constexpr std::array<std::string_view, 7> integer_atomics{"", "+", "min", "max", "&", "|", "^"};
  const type& accumulator = job.accumulator();
  const std::string_view operation = operation_of(job.combine, accumulator);
  if (accumulator.kind == type_kind::floating)
    return operation == "+" && steps.can().lanes == dialect::ptx ? integer_atomics.size() : 0;
  if (!accumulator.is_integer() || (accumulator.size == 8 && operation != "+")) return 0;
  return static_cast<std::size_t>(std::ranges::find(integer_atomics, operation) - integer_atomics.begin()) %
         integer_atomics.size();
}

/// Whether the accumulator is a word for atomics, and the operator has a neutral value.
bool suits_atomics(const planner& steps, const indexed_job& job) {
  const type& accumulator = job.accumulator();
  return steps.kernels() != family::cpu &&
         (accumulator.size == 4 || (accumulator.size == 8 && steps.device().has_wide_atomics)) &&
         neutral_value(job.combine, parameter(accumulator));
}

recipe describe_atomics(const planner& steps, const indexed_job& job, shape& form, bool in_table) {
  recipe description = describe_items("reduce_indexed/gpu_atomic.cl", job, form);
  description.define("WORD_BYTES", job.accumulator().size).define("IN_TABLE", in_table ? 1 : 0);
  return description.define("ATOMIC", atomic_number(steps, job));
}

void fill_shared_tables(planner& steps, const indexed_job& job) {
  const std::size_t bytes = job.accumulator().size;
  const bool is_large = slots_of(job) > usual_table_bytes / bytes;
  const std::size_t room = std::min(usual_table_bytes * (is_large ? 5 : 1), steps.local_bytes() / 8 * 7) / bytes;
  if (!suits_atomics(steps, job) || slots_of(job) > room || most_tables(job) == 0) return steps.decline();
  const auto slots = static_cast<std::uint32_t>(slots_of(job));
  shape form = tuned_for(steps, job);
  // Only one group fits a compute unit, and it must keep that busy.
  if (is_large && steps.can().lanes == dialect::ptx) form = {2 * form.group, 2 * form.items, 1};
  recipe description = describe_atomics(steps, job, form, true);
  const auto neutral = [&](const term& slot) { return neutral_value(job.combine, held_at(job, slot)); };
  description.function("neutral", unary(neutral), index_type()).define("ROOM", room);

  const std::size_t size = job.in.size().high();
  const std::size_t groups = std::max(std::min(looping_groups(form, steps.device(), size), most_tables(job)),
                                      divide_up(size, longest_span(steps.device(), form.group)));
  const auto spread = static_cast<std::uint32_t>(std::bit_width(std::min<std::size_t>(room / slots, 32)) - 1);
  const sequence tables = steps.scratch(entry_type(job), groups * slots);
  steps.prepare(steps.build(description, form.group), "fill_tables", groups, {tables.array()->memory(), slots, spread});
  fold_tables(steps, job, tables, groups, slots);
}

void update_atomically(planner& steps, const indexed_job& job) {
  if (!suits_atomics(steps, job) || job.out.array() == nullptr || &job.out.element() != &job.accumulator() ||
      slots_of(job) == 0)
    return steps.decline();
  // A whole device that exchanges one word would crawl, unless most values leave it as it is.
  const term held = parameter(job.accumulator());
  if (atomic_number(steps, job) == 0 && neutral_value(job.combine, held) != held) return steps.decline();
  shape form = tuned_for(steps, job);
  recipe description = describe_atomics(steps, job, form, false);
  description.output("out", job.out.scattered(), job.accumulator());
  steps.launch(steps.build(description, form.group), "update_output",
               looping_groups(form, steps.device(), job.in.size().high()));
}

void update_by_owners(planner& steps, const indexed_job& job) {
  shape form{1, 32768, 1};
  const std::size_t size = job.in.size().high();
  steps.lone_group(1, size);
  recipe description = describe_items("reduce_indexed/cpu.cl", job, form);
  const auto fold = [&](const term& slot, const term& value) { return fold_into(job, slot, value); };
  description.output("out", sink(job.accumulator(), job.out.size(), {}, fold), job.accumulator()).define("IN_TABLE", 0);
  steps.launch(steps.build(description, 1), "update_own_slots", looping_groups(form, steps.device(), size));
}

/// Each slot then has one run, whose fold goes to the output with no atomic.
void sort_items(planner& steps, const indexed_job& job) {
  const auto side_by_side = [&] {
    return std::pair(steps.scratch(job.slot(), job.in.size().high()),
                     steps.scratch(job.accumulator(), job.in.size().high()));
  };
  const auto number_in = [&](const sequence& cell) {
    return count(cell_value(index_type(), cell.array()->memory()), 0, job.in.size().high());
  };
  const auto [slots, values] = side_by_side();
  const sequence kept = steps.scratch(index_type(), 1);
  const sequence runs = steps.scratch(index_type(), 1);
  if (steps.failed()) return;
  const auto has_slot = [&](const term& item) { return is_not(equals(member(item, 0), literal(job.slot(), -1))); };
  plan_select(steps, {with_flags(job.in, has_slot), paired(slots, values), std::nullopt, kept});
  const count size = number_in(kept);
  plan_sort(steps, {.keys = slots.first(size), .values = values.first(size), .less = ordered, .is_frugal = true});

  const auto [run_slots, folds] = side_by_side();
  plan_reduce_runs(steps, {slots.first(size), values.first(size), run_slots, folds, runs, equals, job.combine});
  const auto fold = [&](const term& /*position*/, const term& item) {
    return fold_into(job, convert(index_type(), member(item, 0)), member(item, 1));
  };
  const sequence folded = paired(run_slots, folds).first(number_in(runs));
  plan_map(steps, {folded, sink(folded.element(), folded.size(), {}, fold).scattered()});
}

/// `fold` plans each slice. With a `length` of 0, that is what one work-item may do in a launch.
void fold_in_slices(planner& steps, const indexed_job& job, std::size_t length,
                    void (*fold)(planner&, const indexed_job&)) {
  const auto fold_slice = [&](const sequence& items) {
    steps.choose({{nullptr, [&](planner& inner) { fold(inner, {items, job.out, job.combine}); }}});
  };
  if (job.in.size().high() <= length) return fold_slice(job.in);
  if (overlaps(job.in, job.out)) return steps.decline();
  plan_slices(steps, {.in = job.in, .outputs = {}, .length = length}, [&](const chunk& part) { fold_slice(part.in); });
}

void fold_directly(planner& steps, const indexed_job& job) {
  const std::size_t size = job.in.size().high();
  const auto update_output = [&](planner& inner) {
    // An owner rounds to the output's type at each item.
    const bool has_owners =
        inner.kernels() == family::cpu && inner.device().is_cpu() && &job.out.element() == &job.accumulator();
    has_owners ? update_by_owners(inner, job) : update_atomically(inner, job);
  };
  const auto in_sorted_slices = [&](std::size_t length) {
    return strategy{"sorted slices",
                    [&job, length](planner& inner) { fold_in_slices(inner, job, length, sort_items); }};
  };
  steps.choose({{"private tables", [&](planner& inner) { fill_private_tables(inner, job, 128); }},
                {"shared tables", [&](planner& inner) { fill_shared_tables(inner, job); }},
                {"private tables", [&](planner& inner) { fill_private_tables(inner, job, 32); }},
                {"straight into the output", update_output},
                in_sorted_slices(std::max<std::size_t>(divide_up(size, 12), 65536)),
                in_sorted_slices(std::max<std::size_t>(divide_up(size, 96), 4096)),
                {"by owners of the output", [&](planner& inner) { update_by_owners(inner, job); }},
                {"in slices", [&](planner& inner) { fold_in_slices(inner, job, 0, update_by_owners); }}});
}

void fold_through_scratch(planner& steps, const indexed_job& job) {
  const indexed_job aside{job.in, steps.scratch(job.accumulator(), job.out.size()), job.combine};
  plan_map(steps, {job.out, aside.out});
  fold_directly(steps, aside);
  plan_map(steps, {aside.out, job.out});
}

}  // namespace

void plan_reduce_indexed(planner& steps, const indexed_job& job) {
  steps.choose({{nullptr, [&](planner& inner) { fold_directly(inner, job); }},
                {"through scratch", [&](planner& inner) { fold_through_scratch(inner, job); }}});
}

}  // namespace volley::detail
