// How passes become jobs: of the sweep, or of the map and the reduce where those will do.
#include <algorithm>
#include <array>
#include <span>
#include <tuple>
#include <utility>

#include "chain/pass.hpp"
#include "ir/frozen.hpp"
#include "ir/indices.hpp"
#include "ir/rewrite.hpp"
#include "primitive/map/map.hpp"
#include "primitive/reduce/reduce.hpp"
#include "staging/run.hpp"

namespace volley::detail {
namespace {

/// More would outgrow a kernel's arguments.
constexpr std::size_t most_passes_in_launch = 8;
// A display's watchdog resets a GPU whose launch takes a second or two. These keep one to a few milliseconds, or where
// a function loops to as long as a few runs take.
constexpr std::size_t positions_in_launch = std::size_t{1} << 28U;
constexpr std::size_t most_turns_in_launch = 256;
constexpr std::size_t most_turns_with_loops = 16;

term no() { return literal(bool_type(), 0); }

/// Nested pairs.
term bundled(std::span<const term> parts) {
  return parts.empty()       ? no()
         : parts.size() == 1 ? parts[0]
                             : pair_of(bundled(parts.first(parts.size() - 1)), parts.back());
}

term part_in(const term& bundle, std::size_t which, std::size_t parts) {
  return parts == 1 ? bundle : which + 1 == parts ? member(bundle, 1) : part_in(member(bundle, 0), which, parts - 1);
}

using cell_values = std::vector<std::pair<const storage*, term>>;

/// Puts values in place of the cells that would hold them. Equal pointers and loads become one, since a CPU's compiler
/// vectorises no loop in which two pointers turn out to meet.
rewriter::rule reading(const cell_values& cells) {
  return [&cells, pointers = std::vector<term>()](const node& at, std::span<const term> operands) mutable -> term {
    if (at.kind == op::pointer && operands.empty()) {
      const auto same = std::ranges::find_if(pointers, [&](const term& each) {
        return same_value(*each, at) && each->reach == at.reach && each->touched == at.touched;
      });
      return same != pointers.end() ? *same : pointers.emplace_back(&at);
    }
    const auto known = std::ranges::find(cells, at.cell.get(), &cell_values::value_type::first);
    if (known == cells.end() || at.kind == op::pointer) return nullptr;
    const term value = convert(*at.of, known->second);
    return at.kind == op::count && at.number != 0 ? index_plus(value, index_setting(at.number)) : value;
  };
}

/// Merges the loads of one array at the position, or a kernel would fetch each run twice.
term with_single_loads(const term& value) {
  std::vector<term> loads;
  return rewriter([&](const node& at, std::span<const term> operands) -> term {
    if (at.kind == op::assign)
      return copy_node(at, std::array{at.operands[0]->is_stream() ? at.operands[0] : operands[0], operands[1]});
    if (!at.is_stream() || operands[0] != at.operands[0]) return nullptr;
    const auto same = std::ranges::find(loads, at.operands[0], [](const term& each) { return each->operands[0]; });
    return same != loads.end() ? *same : loads.emplace_back(&at);
  })(value);
}

/// For a pass that has elements.
std::ptrdiff_t kept_stores(const pass& work) {
  return std::ranges::count_if(work.elements->stores,
                               [&](const element_store& each) { return work.keeps(memory_of(each.element)); });
}

/// The elements of a pass as two ranges: pairs of what to store and what to sum, and where to store.
std::pair<sequence, sequence> ranges_of(const pass& work, const count& size, const term& position, rewriter& reads) {
  const element_work elements = work.elements.value_or(element_work{});
  std::vector<term> places;
  std::vector<term> values;
  std::vector<term> summands;
  for (const element_store& each : elements.stores) {
    if (!work.keeps(memory_of(each.element))) continue;
    places.push_back(reads(each.element));
    values.push_back(each.value);
  }
  for (const reduction& each : elements.reductions) summands.push_back(each.summand);
  term load = pair_of(bundled(values), bundled(summands));
  // The values come first, since an effect may overwrite what they load.
  term all = load;
  for (const term& each : elements.effects) all = sequenced(all, each);
  load = elements.effects.empty() ? with_single_loads(reads(load)) : reads(sequenced(all, load));

  const term stored = parameter(*type_of(load).fields[0].of);
  term store = stored;
  for (std::size_t which = 0; which < places.size(); ++which)
    store = sequenced(store,
                      assign(pointee_at(places[which]->operands[0], position), part_in(stored, which, places.size())));
  if (places.size() == 1) store = store->operands[1];
  if (places.empty()) store = nothing();
  return {range_of(type_of(load), size, {}, {position, load}),
          range_of(type_of(stored), size, {}, {position, nullptr, stored, store})};
}

class lowering {
 public:
  lowering(const script& given, const term& position, const context_state& context)
      : script_(given), position_(position), context_(context) {}

  [[nodiscard]] static std::size_t bound_of(const pass& work) { return work.elements ? work.elements->size.high() : 0; }

  [[nodiscard]] static bool loops(const pass& work) {
    if (!work.elements) return false;
    const auto has = [](const term& value) { return value->has(has_loop); };
    return std::ranges::any_of(work.elements->stores, has, &element_store::value) ||
           std::ranges::any_of(work.elements->effects, has) ||
           std::ranges::any_of(work.elements->reductions, has, &reduction::summand);
  }

  /// For a pass with no prologue, and either stores or one reduction.
  merged_step as_primitive(const pass& work) {
    const element_work& elements = *work.elements;
    merged_step made = named({&work, 1});
    made.guard = script_.guard_of(elements.steps[0]);
    made.job = script_.steps[elements.steps.back()];
    if (elements.steps.size() == 1 && kept_stores(work) == std::ssize(elements.stores)) return made;

    const cell_values none;
    rewriter reads(reading(none));
    const auto [in, out] = ranges_of(work, elements.size, position_, reads);
    const std::size_t side = elements.reductions.empty() ? 0 : 1;
    const sequence values =
        transformed(in, *in.element().fields[side].of, [side](const term& both) { return member(both, side); });
    if (side == 0) {
      made.job = step_of(made.job.name, map_job{values, out}, plan_map);
    } else {
      const reduction& only = elements.reductions[0];
      made.job = step_of(made.job.name, reduce_job{values, only.init, only.combine, only.cell}, plan_reduce);
    }
    return made;
  }

  merged_step as_sweep(std::span<const pass> passes, bool shares_launch, bool repeats) {
    std::size_t parts = 1;
    std::size_t positions = 1;
    for (const pass& each : passes) {
      parts = std::max(parts, sweep_parts(context_, bound_of(each), loops(each), shares_launch));
      positions += bound_of(each);
    }
    sweep_job job{{}, repeats, repeats && passes.size() > 1 && may_run_on(passes.back(), passes.front())};
    for (const pass& each : passes) job.passes.push_back(sweep_of(each, parts));
    merged_step made = named(passes);
    const auto first_long = std::ranges::find_if(passes, [](const pass& each) { return each.elements.has_value(); });
    const char* name = first_long != passes.end() ? script_.steps[first_long->elements->steps[0]].name : made.calls[0];
    made.job = step_of(name, std::move(job), plan_sweep);
    const std::size_t most = std::ranges::any_of(passes, loops) ? most_turns_with_loops : most_turns_in_launch;
    if (repeats) made.most_turns = std::clamp<std::size_t>(positions_in_launch / positions, 1, most);
    return made;
  }

 private:
  merged_step named(std::span<const pass> passes) {
    merged_step made;
    std::vector<std::size_t> steps;
    for (const pass& each : passes) {
      steps.insert(steps.end(), each.scalars.steps.begin(), each.scalars.steps.end());
      if (each.elements) steps.insert(steps.end(), each.elements->steps.begin(), each.elements->steps.end());
    }
    std::ranges::sort(steps);
    // A pass that only ends a reduction belongs to that.
    if (steps.empty()) steps.push_back(last_step_);
    for (const std::size_t each : steps) made.calls.push_back(script_.steps[each].name);
    made.is_guarded = bool(script_.guard_of(steps[0]));
    last_step_ = steps.back();
    return made;
  }

  partial_sums sums_of(const std::vector<reduction>& all, std::size_t parts, rewriter& reads) const {
    std::vector<term> neutral(all.size());
    std::ranges::transform(all, neutral.begin(), [&](const reduction& each) { return reads(each.neutral); });
    const type& sum = type_of(bundled(neutral));
    const auto combine = [all](const term& left, const term& right) {
      std::vector<term> each(all.size());
      for (std::size_t which = 0; which < all.size(); ++which)
        each[which] = all[which].combine(part_in(left, which, all.size()), part_in(right, which, all.size()));
      return bundled(each);
    };
    return {bundled(neutral), combine,
            array_over(sum, storage::placeholder(script_.chain, 2 * parts * sum.size, purpose::data), 2 * parts)};
  }

  sweep_pass sweep_of(const pass& work, std::size_t parts) {
    sweep_pass made;
    made.before = std::exchange(open_, std::nullopt);
    made.parts = parts;
    const bool has_guarded = script_.proceeds && (work.elements || !work.finished.empty() ||
                                                  std::ranges::any_of(work.scalars.stores, &element_store::is_guarded));
    const term folded = parameter(made.before ? made.before->partials.element() : bool_type());
    std::vector<element_store> scalars;
    for (const reduction& each : work.finished) {
      const term sum = each.combine(each.init, part_in(folded, scalars.size(), work.finished.size()));
      scalars.push_back(
          {each.cell.load(position_), choose(ordered(index_literal(0), open_size_), sum, each.init), has_guarded});
    }
    scalars.insert(scalars.end(), work.scalars.stores.begin(), work.scalars.stores.end());

    cell_values cells;
    rewriter in_turn(reading(cells));
    in_turn.replace(position_, index_literal(0));
    std::vector<term> values{no()};
    for (const auto& [element, value, is_guarded] : scalars) {
      values.push_back(in_turn(is_guarded ? choose(script_.proceeds, value, zero_of(type_of(value))) : value));
      cells.emplace_back(memory_of(element), values.back());
    }
    if (values.size() == 1) values.push_back(no());
    made.work_out = function_of(folded, bundled(values));
    made.values = make_node(op::shared, type_of(bundled(values)));

    for (std::size_t which = 0; which < cells.size(); ++which)
      cells[which].second = part_in(made.values, which + 1, values.size());
    rewriter reads(reading(cells));
    made.proceeds = has_guarded ? reads(script_.proceeds) : literal(bool_type(), 1);
    made.keep = nothing();
    for (std::size_t which = 0; which < cells.size(); ++which) {
      if (!work.keeps(cells[which].first)) continue;
      const term store = assign(pointee_at(scalars[which].element->operands[0], index_literal(0)), cells[which].second);
      made.keep = sequenced(made.keep, scalars[which].is_guarded ? choose(made.proceeds, store, nothing()) : store);
    }
    open_size_ = work.elements ? work.elements->size.as_term() : index_literal(0);
    made.size = choose(made.proceeds, reads(open_size_), index_literal(0));
    std::tie(made.in, made.out) = ranges_of(work, bound_of(work), position_, reads);
    if (!work.elements || work.elements->reductions.empty()) return made;
    made.sums = sums_of(work.elements->reductions, parts, reads);
    // The next pass has none of this one's registers.
    open_ = made.sums;
    std::vector<term> neutral;
    for (const reduction& each : work.elements->reductions) neutral.push_back(each.neutral);
    open_->neutral = bundled(neutral);
    return made;
  }

  const script& script_;
  const term& position_;
  const context_state& context_;
  /// What the last pass has left to fold, and the number of its positions.
  std::optional<partial_sums> open_;
  term open_size_;
  std::size_t last_step_ = 0;
};

bool does_nothing(const pass& work) {
  return !work.has_prologue() && (!work.elements || (work.elements->effects.empty() &&
                                                     work.elements->reductions.empty() && kept_stores(work) == 0));
}

/// Whether the map or the reduce does all of it. A reduction that `next` reads is better ended there.
bool suits_primitive(const pass& work, const pass* next) {
  if (work.has_prologue() || !work.elements) return false;
  const element_work& elements = *work.elements;
  if (elements.reductions.empty()) return elements.effects.empty() || elements.steps.size() == 1;
  return elements.reductions.size() == 1 && elements.effects.empty() && kept_stores(work) == 0 && !next->elements;
}

}  // namespace

std::vector<merged_step> lower_passes(const script& given, std::vector<pass> passes, const term& position,
                                      const context_state& context, bool may_share, bool is_whole_script) {
  std::erase_if(passes, does_nothing);
  lowering jobs(given, position, context);
  const auto is_short = [&](const pass& each) {
    return may_share && may_share_launch(context, lowering::bound_of(each), lowering::loops(each));
  };
  std::vector<merged_step> made;
  for (std::size_t first = 0; first < passes.size();) {
    // **Short passes share a launch,** in which each waits for the parts of the one before.
    std::size_t end = first;
    while (end < passes.size() && end - first < most_passes_in_launch && is_short(passes[end])) ++end;
    const bool repeats = is_whole_script && end - first == passes.size();
    pass* next = first + 1 < passes.size() ? &passes[first + 1] : nullptr;
    if (repeats || end - first > 1) {
      made.push_back(jobs.as_sweep(std::span(passes).subspan(first, end - first), true, repeats));
    } else if (suits_primitive(passes[first], next)) {
      made.push_back(jobs.as_primitive(passes[first]));
      if (next != nullptr) next->finished.clear();
    } else if (!does_nothing(passes[first])) {
      made.push_back(jobs.as_sweep({&passes[first], 1}, false, false));
    }
    first = std::max(end, first + 1);
  }
  return made;
}

}  // namespace volley::detail
