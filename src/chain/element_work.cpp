// Which steps can share a pass, and what they touch.
#include <algorithm>

#include "chain/pass.hpp"
#include "ir/rewrite.hpp"
#include "primitive/map/map.hpp"
#include "primitive/reduce/reduce.hpp"
#include "staging/run.hpp"

namespace volley::detail {
namespace {

bool is_plain_stream(const node& element) { return element.is_stream() && element.operands[0]->operands.empty(); }

bool has_fault(const term& value) {
  return contains(*value, [](const node& at) { return at.kind == op::fault; });
}

/// Adds the stores to the position's elements that are sure to happen. Gives whether `statement` has only those.
bool split_stores(const term& statement, bool is_guarded, std::vector<element_store>& stores) {
  if (statement->kind == op::sequenced)
    return split_stores(statement->operands[0], is_guarded, stores) &&
           split_stores(statement->operands[1], is_guarded, stores);
  if (statement->kind != op::assign) return statement->kind == op::nothing || statement->of != &void_type();
  stores.push_back({statement->operands[0], statement->operands[1], is_guarded});
  return is_plain_stream(*statement->operands[0]);
}

std::optional<element_work> of_map(const map_job& job, const char* name, const term& position, bool is_guarded,
                                   listing& found) {
  const term loaded = naming_faults(job.in.load(position), name);
  const term given = parameter(job.in.element());
  const term store = naming_faults(job.out.store(position, given), name);
  found.add(loaded);
  found.end_port();
  found.add(store);
  if (found.has_hazard(true)) return std::nullopt;

  element_work work{job.in.size()};
  const term statement = rewriter().replace(given, loaded)(store);
  const auto writes = std::ranges::count(found.accesses(), true, &access::writes);
  if (!split_stores(statement, is_guarded, work.stores) || std::ssize(work.stores) != writes || has_fault(store)) {
    work.stores.clear();
    work.effects.push_back(sequenced(loaded, statement));
  } else if (has_fault(loaded)) {
    work.effects.push_back(loaded);
  }
  return work;
}

std::optional<element_work> of_reduce(const reduce_job& job, const char* name, const term& position, listing& found) {
  const type& sum = job.in.element();
  const term neutral = neutral_value(job.combine, job.init);
  // The initial value is only read when the reduction ends.
  if (!neutral || !is_commutative(job.combine, sum) || job.init->has(is_volatile) || sum.size > most_sweep_sum_bytes)
    return std::nullopt;
  const term summand = naming_faults(job.in.load(position), name);
  found.add(summand);
  found.add(job.init);
  return element_work{.size = job.in.size(), .reductions = {{summand, job.init, neutral, job.combine, job.result}}};
}

}  // namespace

recorded_step assignment(const char* name, const storage_ptr& cell, const term& value) {
  recorded_step made = step_of(name, map_job{repeated(value, 1), array_over(type_of(value), cell, 1)}, plan_map);
  listing found;
  found.add(value);
  for (access use : found.accesses()) {
    use.element = nullptr;
    made.accesses.push_back(std::move(use));
  }
  made.accesses.emplace_back(cell, interval{0, type_of(value).size}, true);
  return made;
}

bool same_stream(const node& left, const node& right) {
  const node& one = *left.operands[0];
  const node& other = *right.operands[0];
  return one.memory == other.memory && one.number == other.number && one.cell == other.cell && one.of == other.of;
}

std::vector<touch> touches_of(const script& given, const listing& found) {
  std::vector<touch> all;
  for (const access& use : found.accesses()) {
    const auto alias = given.aliases.find(use.memory.get());
    touch& added =
        all.emplace_back(touch{alias != given.aliases.end() ? alias->second : use.memory.get(), use.bytes, use.writes});
    if (use.element != nullptr && is_plain_stream(*use.element)) added.stream = use.element;
    const auto reads_it = [&](const node* leaf) { return leaf->cell == use.memory; };
    const auto points_by_it = [&](const node* leaf) { return reads_it(leaf) && leaf->kind == op::pointer; };
    added.by_value = use.element == nullptr && !use.writes && alias == given.aliases.end() &&
                     std::ranges::any_of(found.leaves(), reads_it) &&
                     std::ranges::none_of(found.leaves(), points_by_it);
  }
  return all;
}

std::optional<element_work> as_element_work(const script& given, std::size_t number, const term& position) {
  const recorded_step& step = given.steps[number];
  if (!std::ranges::all_of(step.accesses, &storage::is_buffer, &access::memory)) return std::nullopt;
  const term guard = given.guard_of(number);
  listing found;
  std::optional<element_work> work;
  if (const auto* map = std::any_cast<std::shared_ptr<const map_job>>(&step.job)) {
    // A view with strides has kernels of its own.
    if (!is_strided((*map)->in) && !is_strided((*map)->out))
      work = of_map(**map, step.name, position, bool(guard), found);
  } else if (const auto* reduce = std::any_cast<std::shared_ptr<const reduce_job>>(&step.job)) {
    work = of_reduce(**reduce, step.name, position, found);
  }
  if (!work) return std::nullopt;
  found.add(work->size.as_term());
  if (guard) found.add(guard);
  work->touches = touches_of(given, found);
  for (touch& each : work->touches) {
    if (each.writes && work->stores.empty()) each.stream = nullptr;
  }
  for (const reduction& each : work->reductions)
    work->touches.push_back({each.cell.array()->memory().get(), {0, each.cell.element().size}, true});
  work->steps = {number};
  return work;
}

term forwarded(const term& value, const std::vector<element_store>& stores) {
  return rewriter([&](const node& at, std::span<const term>) -> term {
    if (!is_plain_stream(at)) return nullptr;
    const auto last =
        std::ranges::find_if(stores, [&](const element_store& each) { return same_stream(*each.element, at); });
    return last != stores.end() ? last->value : nullptr;
  })(value);
}

}  // namespace volley::detail
