// From a body's calls to a chain.
#include <algorithm>

#include <volley/core/command_queue.hpp>

#include "chain/chain_state.hpp"
#include "ir/listing.hpp"
#include "runtime/environment.hpp"
#include "runtime/status.hpp"
#include "runtime/verdict.hpp"

namespace volley::detail {
namespace {

/// Adds to `parts` what is left of a read without the bytes that `writes` have replaced.
void add_unwritten(std::vector<access>& parts, access read, std::span<const access> writes) {
  const auto covering = std::ranges::find_if(writes, [&](const access& each) {
    return each.writes && each.memory == read.memory && each.touched == coverage::dense &&
           each.bytes.overlaps(read.bytes);
  });
  if (covering == writes.end()) return parts.push_back(std::move(read));
  const interval whole = read.bytes;
  for (const interval rest : {interval{whole.begin, covering->bytes.begin}, interval{covering->bytes.end, whole.end}}) {
    read.bytes = rest;
    if (rest.begin < rest.end) add_unwritten(parts, read, {covering + 1, writes.end()});
  }
}

/// All that the steps write, and what they read before they have written it.
std::vector<access> outward_accesses(const std::vector<recorded_step>& steps) {
  std::vector<access> reads;
  std::vector<access> writes;
  for (const recorded_step& step : steps) {
    for (const access& use : step.accesses) {
      if (!use.writes && use.memory->chain() == 0) add_unwritten(reads, use, writes);
    }
    for (const access& use : step.accesses) {
      const auto is_same = [&](const access& each) {
        return each.memory == use.memory && each.bytes == use.bytes && each.touched == use.touched;
      };
      if (use.writes && use.memory->chain() == 0 && std::ranges::none_of(writes, is_same)) writes.push_back(use);
    }
  }
  reads.insert(reads.end(), writes.begin(), writes.end());
  return reads;
}

}  // namespace

struct recorder::state {
  explicit state(queue_ptr queue) : calls(std::move(queue)) {}

  recording calls;
  std::optional<recording::scope> live{&calls};
  chain_ptr made = std::make_shared<chain_state>();
};

recorder::recorder(queue_ptr queue) : state_(std::make_unique<state>(std::move(queue))) {}
recorder::~recorder() = default;

operation_ptr recorder::operation() const {
  auto work = std::make_shared<detail::operation>();
  work->is_recorded = true;
  return work;
}

form_parts recorder::parameters(const form_parts& like) {
  recording& calls = state_->calls;
  form_parts made;
  for (const form_part& each : like) {
    const type& of = std::holds_alternative<term>(each) ? type_of(std::get<term>(each)) : index_type();
    const term argument =
        state_->made->argument_cells.emplace_back(cell_value(of, calls.placeholder(of.size, purpose::data)));
    // A copy, since in a loop the argument is overwritten by the result.
    const term value = cell_value(of, calls.placeholder(of.size, purpose::data));
    calls.steps.push_back(assignment("arguments", value->cell, argument));
    if (std::holds_alternative<term>(each)) {
      made.emplace_back(value);
    } else {
      made.emplace_back(count(value, 0, ~std::size_t{0}));
    }
  }
  return made;
}

chain_ptr recorder::finish(const form_parts& results, bool are_carried) {
  recording& calls = state_->calls;
  chain_state& chain = *state_->made;
  for (const form_part& each : results) {
    call self("result", nullptr);
    chain_state::outcome& kept = chain.results.emplace_back(chain_state::outcome{each, nullptr});
    const count* size = std::get_if<count>(&each);
    if (const sequence* download = std::get_if<sequence>(&each)) {
      const storage_ptr memory = download->from() ? download->array()->memory() : nullptr;
      if (memory && memory->chain() == calls.chain) kept.placeholder = memory;
    } else if (size != nullptr && size->known() && !are_carried) {
      self.depend_on(size->dependency());
    } else {
      const term value = term_in(each);
      kept.placeholder = calls.placeholder(type_of(value).size, purpose::data);
      listing found;
      found.add(value);
      self.depend_on(found.dependency);
      calls.add(self.state(), assignment("result", kept.placeholder, value));
    }
  }
  state_->live.reset();
  const recording::scope now(nullptr);
  chain.queue = calls.queue ? calls.queue : inside::state(default_queue());
  chain.failure = calls.conclude();
  chain.dependency = calls.dependency;
  chain.containers = std::move(calls.containers);
  chain.carries_results = are_carried;
  chain.body = {calls.chain, std::move(calls.steps), {}, {}};
  chain.accesses = outward_accesses(chain.body.steps);
  for (const chain_state::outcome& each : chain.results) chain.body.outlasting.insert(each.placeholder.get());
  for (std::size_t which = 0; which < chain.argument_cells.size(); ++which) {
    const storage* argument = chain.argument_cells[which]->cell.get();
    chain.body.outlasting.insert(argument);
    if (are_carried) chain.body.aliases[argument] = chain.results[which].placeholder.get();
  }
  if (!environment("VOLLEY_FUSE").empty() && !is_switched_on("VOLLEY_FUSE")) chain.extent = merging::none;

  call self("record", chain.queue);
  self.fail(chain.failure);
  self.state().chain = calls.chain;
  schedule::loan memory;
  chain.prepare(self, chain.body, chain.plain, memory, {}, false);
  chain.failure = self.state().failure;
  return state_->made;
}

}  // namespace volley::detail
