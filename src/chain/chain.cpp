// A call of a chain: its arguments, its memory and its results.
#include <algorithm>
#include <utility>

#include <volley/detail/primitive/map.hpp>

#include "chain/chain_state.hpp"
#include "chain/replay.hpp"
#include "ir/indices.hpp"
#include "ir/listing.hpp"
#include "runtime/verdict.hpp"

namespace volley::detail {
namespace {

/// Puts the values in the cells, with one launch.
void fill_cells(call& self, const std::vector<term>& values, const std::vector<storage_ptr>& cells) {
  if (values.empty()) return;
  term all = values[0];
  sequence out = array_over(type_of(all), cells[0], 1);
  for (std::size_t which = 1; which < values.size(); ++which) {
    all = pair_of(all, values[which]);
    out = paired(out, array_over(type_of(values[which]), cells[which], 1));
  }
  map(self, repeated(all, 1), out);
}

/// A cell for each value. One that is a cell's already gets that, unless it is to be `overwritten`.
std::vector<storage_ptr> cells_for(call& self, const std::vector<term>& values, bool overwritten) {
  std::vector<storage_ptr> cells;
  std::vector<term> to_fill;
  std::vector<storage_ptr> fresh;
  for (const term& value : values) {
    if (!overwritten && (value->kind == op::cell || (value->kind == op::count && value->cell && value->number == 0))) {
      self.depend_on(value->dependency);
      self.state().admit({cells.emplace_back(value->cell), {0, 1}});
    } else {
      to_fill.push_back(value);
      fresh.push_back(cells.emplace_back(self.temporary(type_of(value), 1).array()->memory()));
    }
  }
  fill_cells(self, to_fill, fresh);
  return cells;
}

/// The results, with `memory` in place of the placeholders. That of `repeat_while` has one more, the number of runs.
form_parts results_in(const call& self, const chain_state& chain, const chain_request& request,
                      const std::vector<storage_ptr>& memory) {
  const auto value_in = [&](const type& of, std::size_t which) {
    return self.failed() ? failed_term(of, self.state().failure) : self.value_of(array_over(of, memory[which], 1));
  };
  form_parts all;
  for (const auto& [given, placeholder] : chain.results) {
    const std::size_t which = all.size();
    if (!placeholder) {
      all.push_back(given);
    } else if (const sequence* download = std::get_if<sequence>(&given)) {
      const storage_ptr pinned = self.failed() ? nullptr : memory[which];
      all.emplace_back(array_over(download->element(), pinned, download->size().high(), {.on_host = true}));
    } else if (const count* size = std::get_if<count>(&given)) {
      // After no run at all it may be anything.
      const bool is_open = chain.carries_results || request.condition;
      all.emplace_back(
          count(value_in(index_type(), which), is_open ? 0 : size->low(), is_open ? ~std::size_t{0} : size->high()));
    } else {
      all.emplace_back(value_in(type_of(std::get<term>(given)), which));
    }
  }
  if (request.condition)
    all.emplace_back(count(value_in(index_type(), all.size()), 0, std::max<std::size_t>(request.turns, 1)));
  return all;
}

/// The body under a condition. `runs` is the cell that counts its turns.
script guarded(const chain_state& chain, const term& condition, const storage_ptr& runs) {
  script loop = chain.body;
  const auto cell_of = [&](const type& of) {
    return cell_value(of, storage::placeholder(loop.chain, of.size, purpose::data));
  };
  const term before = cell_of(index_type());
  loop.proceeds = cell_of(bool_type());
  const auto body = loop.steps.begin() + std::ssize(chain.argument_cells);
  loop.steps.insert(body, {assignment("condition", before->cell, cell_value(index_type(), runs)),
                           assignment("condition", loop.proceeds->cell, condition)});
  loop.guarded_from = chain.argument_cells.size() + 2;
  loop.steps.push_back(assignment("result", runs, index_after(before)));
  loop.outlasting.insert({runs.get(), loop.proceeds->cell.get()});
  return loop;
}

/// One try of a call. Gives the memory of its results.
std::vector<storage_ptr> run_turns(call& self, chain_state& chain, const chain_request& request, bool& was_refused) {
  call_state& state = self.state();
  const bool loops = request.condition || request.turns != 1;
  const bool starts_in_results = loops && (chain.carries_results || request.condition);
  std::vector<term> first(request.arguments.size());
  std::ranges::transform(request.arguments, first.begin(), term_in);
  for (std::size_t which = first.size(); starts_in_results && which < chain.results.size(); ++which)
    first.push_back(zero_of(type_of(term_in(chain.results[which].given))));
  if (request.condition) first.push_back(index_literal(0));
  std::vector<storage_ptr> cells = cells_for(self, first, starts_in_results);
  if (request.turns == 0 || self.failed()) return cells;

  const std::uint64_t outer = std::exchange(state.chain, chain.body.chain);
  schedule::loan memory;
  std::optional<script> loop;
  std::optional<schedule> planned_loop;
  if (request.condition) {
    const storage_ptr runs = storage::placeholder(state.chain, sizeof(std::uint64_t), purpose::data);
    loop = guarded(chain, request.condition, runs);
    memory.lend(runs, cells.back());
    memory.lend(loop->proceeds->cell, self.temporary(bool_type(), 1).array()->memory());
  }
  std::optional<schedule>& planned = loop ? planned_loop : chain.plain;
  std::vector<storage_ptr> results =
      chain.prepare(self, loop ? *loop : chain.body, planned, memory, cells, starts_in_results);
  if (!self.failed()) {
    replay turns(self, *planned, loop ? loop->proceeds->cell : nullptr);
    loop ? turns.run_while(request.turns) : void(turns.run(request.turns));
    turns.settle_writes(
        [&] { return count(cell_value(index_type(), cells.back()), 0, unbounded).fetch().value_or(1) != 0; });
    was_refused = turns.was_refused;
  }
  if (was_refused) chain.plain.reset();
  state.chain = outer;
  return starts_in_results ? cells : results;
}

std::vector<storage_ptr> run_now(call& self, chain_state& chain, const chain_request& request) {
  call_state& state = self.state();
  if (std::ranges::any_of(chain.containers, &bound_container::has_changed)) {
    self.fail({errc::invalid_argument,
               "a container has got other storage or another size since the recording: swap it back, or record again"});
  }
  self.depend_on(chain.dependency);
  listing condition;
  if (request.condition) condition.add(request.condition);
  self.depend_on(condition.dependency);
  for (const access& use : condition.accesses()) {
    if (use.memory->chain() != chain.body.chain) state.admit(use);
  }
  const std::span<const access> accesses = request.turns != 0 ? chain.accesses : std::span<const access>();
  for (const access& use : accesses) state.admit(use);

  const std::scoped_lock lock(chain.guard);
  bool was_refused = false;
  std::vector<storage_ptr> results = run_turns(self, chain, request, was_refused);
  // The device has no resources for any form of a merged kernel.
  if (was_refused && state.failure == errc::out_of_resources &&
      std::exchange(chain.extent, merging::none) != merging::none && !state.changed_data) {
    state.failure = {};
    results = run_turns(self, chain, request, was_refused);
  }
  for (const access& use : accesses) {
    if (use.writes && self.failed()) state.abandon(use);
  }
  return results;
}

/// In another chain's body. The results go to placeholders of that one.
std::vector<storage_ptr> record_run(call& self, const chain_ptr& chain, const chain_request& request) {
  call_state& state = self.state();
  recorded_step step{.name = state.name, .accesses = chain->accesses};
  listing arguments;
  for (const form_part& each : request.arguments) arguments.add(term_in(each));
  if (request.condition) arguments.add(request.condition);
  self.depend_on(both(chain->dependency, arguments.dependency));
  for (const access& use : arguments.accesses()) {
    if (use.memory->chain() != chain->body.chain) step.accesses.emplace_back(use.memory, use.bytes);
  }
  std::vector<sequence> kept;
  for (const auto& [given, placeholder] : chain->results) {
    const sequence* download = std::get_if<sequence>(&given);
    const storage_ptr memory =
        placeholder ? state.recorded_in->placeholder(placeholder->wanted().bytes, placeholder->wanted().use) : nullptr;
    kept.push_back(download != nullptr && placeholder
                       ? array_over(download->element(), memory, download->size().high(), {.on_host = true})
                       : array_over(placeholder ? type_of(term_in(given)) : bool_type(), memory, placeholder ? 1 : 0));
  }
  if (request.condition) kept.push_back(self.temporary(index_type(), 1));
  std::vector<storage_ptr> memory;
  for (const sequence& each : kept) {
    if (memory.emplace_back(each.array()->memory()))
      step.accesses.emplace_back(memory.back(), interval{0, memory.back()->wanted().bytes}, true);
  }
  step.act = [chain, request, kept](call& outer) {
    const std::vector<storage_ptr> given = run_now(outer, *chain, request);
    for (std::size_t which = 0; which < kept.size() && !outer.failed(); ++which) {
      const sequence& to = kept[which];
      if (to.size().high() != 0) map(outer, array_over(to.element(), given[which], to.size().high(), to.origin()), to);
    }
  };
  for (const bound_container& each : chain->containers) {
    if (const auto container = each.container.lock()) state.recorded_in->bind(container);
  }
  state.recorded_in->add(state, std::move(step));
  return memory;
}

}  // namespace

std::vector<storage_ptr> chain_state::prepare(call& self, const script& steps, std::optional<schedule>& planned,
                                              schedule::loan& memory, const std::vector<storage_ptr>& cells,
                                              bool starts_in_results) {
  call_state& state = self.state();
  const auto lend = [&](const storage_ptr& placeholder, const storage_ptr& given) {
    const result<storage_ptr> real =
        given || self.failed() ? given : state.allocate(placeholder->wanted().bytes, placeholder->wanted().use);
    self.fail(real.error());
    memory.lend(placeholder, real.value_or(nullptr));
    return real.value_or(nullptr);
  };
  for (std::size_t which = 0; which < argument_cells.size(); ++which)
    lend(argument_cells[which]->cell, cells.empty() ? nullptr : cells[which]);
  std::vector<storage_ptr> given;
  for (const outcome& each : results) {
    const auto earlier = std::ranges::find(results, each.placeholder, &outcome::placeholder) - results.begin();
    const storage_ptr chosen = earlier < std::ssize(given) ? given[static_cast<std::size_t>(earlier)]
                               : starts_in_results         ? cells[given.size()]
                                                           : nullptr;
    given.push_back(each.placeholder ? lend(each.placeholder, chosen) : nullptr);
  }

  for (merging how_far = extent; !self.failed(); how_far = static_cast<merging>(static_cast<int>(how_far) + 1)) {
    const bool is_new = !planned;
    if (is_new) planned.emplace(steps, state.context(), how_far);
    schedule::loan tried;
    error trouble = planned->lend_memory(state, tried);
    if (is_new && !trouble) trouble = planned->plan_all(state);
    if (!trouble) {
      memory.take(tried);
      state.report.fell_back = state.report.fell_back || planned->extent != extent;
      break;
    }
    state.log("not merged so far: " + trouble.message());
    if (!is_new || how_far == merging::none || trouble == errc::build_failure) self.fail(trouble);
    if (is_new) planned.reset();
  }
  return given;
}

form_parts run_chain(call& self, const chain_ptr& chain, const chain_request& request) {
  call_state& state = self.state();
  if (!state.failure) state.failure = chain->failure;
  if (request.turns == 0 && !request.condition && !chain->carries_results && !chain->results.empty())
    self.fail({errc::invalid_argument, "a chain with no parameters gives no result unless it runs at least once"});
  const bool is_recorded = state.recorded_in != nullptr;
  const auto memory = is_recorded ? record_run(self, chain, request) : run_now(self, *chain, request);
  return results_in(self, *chain, request, memory);
}

const queue_ptr& queue_of(const chain_state& chain) { return chain.queue; }

error failure_of(const chain_state& chain) { return chain.failure; }

std::string description_of(chain_state& chain) {
  const std::scoped_lock lock(chain.guard);
  return chain.failure ? chain.failure.message() + "\n"
         : chain.plain ? chain.plain->describe()
                       : "to be planned at the next run\n";
}

}  // namespace volley::detail
