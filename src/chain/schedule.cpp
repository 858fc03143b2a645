#include "chain/schedule.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <numeric>
#include <thread>
#include <utility>

#include <boost/algorithm/string/join.hpp>

#include "plan/runner.hpp"
#include "primitive/sweep/sweep.hpp"
#include "runtime/quirks.hpp"
#include "runtime/status.hpp"

namespace volley::detail {
namespace {

void run_side_by_side(const std::vector<std::function<void()>>& jobs) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t mine = next++; mine < jobs.size(); mine = next++) jobs[mine]();
  };
  std::vector<std::future<void>> helpers;  // Their destructors wait. libc++ before 20 hides `std::jthread`.
  while (helpers.size() + 1 < std::min<std::size_t>(jobs.size(), std::thread::hardware_concurrency()))
    helpers.push_back(std::async(std::launch::async, work));
  work();
}

std::span<const access> accesses_of(const planned_step& step) {
  return step.described ? std::as_const(step.described->found).accesses() : std::span(step.job.accesses);
}

}  // namespace

planned_step::planned_step(merged_step merged) : merged_step(std::move(merged)) {
  if (job.act) return;
  described = outlined();
  if (std::ranges::all_of(described->found.accesses(), &storage::is_buffer, &access::memory))
    bound = std::make_unique<bindings>(*described, std::span<const stand_in>());
}

std::unique_ptr<outline> planned_step::outlined() const {
  auto made = std::make_unique<outline>(job.primitive, false);
  job.describe(*made);
  made->in_chain(job.name, guard);
  return made;
}

schedule::loan::~loan() {
  for (const auto& [placeholder, real] : all_) placeholder->borrow(nullptr);
}

void schedule::loan::lend(const storage_ptr& placeholder, storage_ptr real) {
  placeholder->borrow(real.get());
  all_.emplace_back(placeholder, std::move(real));
}

void schedule::loan::take(loan& other) {
  for (auto& each : std::exchange(other.all_, {})) all_.push_back(std::move(each));
}

schedule::schedule(const script& given, const context_state& context, merging how_far) : extent(how_far) {
  for (merged_step& each : merge_steps(given, context, extent)) steps.emplace_back(std::move(each));
  share_blocks(given);
}

// **Steps share scratch.** A placeholder gets a block of about its size whose last user is an earlier step.
void schedule::share_blocks(const script& given) {
  std::map<const storage*, std::size_t> last_use;
  for (std::size_t number = 0; number < steps.size(); ++number) {
    for (const access& use : accesses_of(steps[number])) last_use[use.memory.get()] = number;
  }
  for (std::size_t number = 0; number < steps.size(); ++number) {
    for (const access& use : accesses_of(steps[number])) {
      const storage* memory = use.memory.get();
      const auto last = last_use.extract(memory);
      if (!last || memory->chain() != given.chain || given.outlasting.contains(memory)) continue;
      const plan::scratch_block wanted{memory->wanted().bytes, memory->wanted().use};
      auto free = std::ranges::find_if(blocks_, [&](const shared_block& each) {
        const auto [less, more] = std::minmax(each.wanted.bytes, wanted.bytes);
        return each.last_step < number && each.wanted.use == wanted.use && more / 2 <= std::max<std::size_t>(less, 256);
      });
      if (free == blocks_.end()) free = blocks_.insert(free, {wanted, {}, 0});
      free->wanted.bytes = std::max(free->wanted.bytes, wanted.bytes);
      free->users.push_back(use.memory);
      free->last_step = last.mapped();
    }
  }
}

// The largest block of each plan is one block, and so on.
void schedule::share_scratch(planned_step& step) {
  const std::vector<plan::scratch_block>& own = step.chosen->scratch;
  std::vector<std::size_t> by_size(own.size());
  std::iota(by_size.begin(), by_size.end(), 0);
  std::ranges::sort(by_size, std::greater(), [&](std::size_t index) { return own[index].bytes; });
  step.scratch.assign(own.size(), unbounded);
  for (const std::size_t index : by_size) {
    std::size_t place = 0;
    while (place < scratch_.size() &&
           (scratch_[place].use != own[index].use || std::ranges::count(step.scratch, place) != 0))
      ++place;
    if (place == scratch_.size()) scratch_.push_back(own[index]);
    scratch_[place].bytes = std::max(scratch_[place].bytes, own[index].bytes);
    step.scratch[index] = place;
  }
}

error schedule::lend_memory(call_state& self, loan& to) const {
  for (const shared_block& each : blocks_) {
    const result<storage_ptr> taken = self.allocate(each.wanted.bytes, each.wanted.use);
    if (!taken) return taken.error();
    self.report.scratch_bytes += each.wanted.use == purpose::data ? each.wanted.bytes : 0;
    for (const storage_ptr& user : each.users) to.lend(user, *taken);
  }
  return {};
}

error schedule::plan_all(const call_state& like) {
  call dry(like.name, like.queue);
  call_state& state = dry.state();
  state.chain = like.chain;
  std::vector<std::function<void()>> builds;
  for (planned_step& each : steps) {
    if (!each.bound || each.chosen) continue;
    planner surveyor(state, *each.described, *each.bound, pool::no_limit, true);
    surveyor.survey(builds);
    each.job.plan(surveyor);
  }
  if (builds_side_by_side(state.context().driver->device())) run_side_by_side(builds);

  is_planned = false;
  scratch_.clear();
  bool is_worth_keeping = true;
  for (planned_step& each : steps) {
    if (!each.bound) continue;
    const result<plan_ptr> made = plan_for(state, *each.described, *each.bound, each.job.plan);
    if (!made) return within(each.job.name, made.error());
    each.chosen = *made;
    is_worth_keeping = is_worth_keeping && each.chosen->may_be_kept;
    share_scratch(each);
  }
  is_planned = is_worth_keeping;
  return {};
}

result<std::vector<storage_ptr>> schedule::take_scratch(call_state& self) const {
  std::vector<storage_ptr> blocks;
  for (const plan::scratch_block& each : scratch_) {
    const result<storage_ptr> taken = self.allocate(each.bytes, each.use);
    if (!taken) return taken.error();
    blocks.push_back(*taken);
  }
  return blocks;
}

std::string schedule::describe() const {
  std::string text;
  std::size_t launches = 0;
  for (const planned_step& each : steps) {
    const std::string calls = boost::join(std::vector<std::string>(each.calls.begin(), each.calls.end()), ", ");
    if (!each.chosen) text += (each.job.act ? "run of a chain: " : "staged: ") + calls + "\n";
    for (const plan::step& launch : each.chosen ? std::span(each.chosen->steps) : std::span<const plan::step>()) {
      if (launch.kernel != nullptr) text += "launch " + std::to_string(++launches) + ": " + calls + "\n";
    }
  }
  return text;
}

}  // namespace volley::detail
