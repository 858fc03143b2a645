#include "primitive/runner.hpp"

#include <algorithm>

#include "primitive/image_objects.hpp"

namespace volley::detail {

namespace {

/// Enough for every shape of every family to be refused in several kernels.
constexpr std::size_t most_plans = 32;

/// The arguments and buffers of one launch, in the order that `environment_of` declares them.
class launch_arguments {
 public:
  launch_arguments(const plan_state& state, const step& launch) : state_(state) {
    const listing& found = launch.built->found;
    words_.reserve(3 * found.arguments.size() + launch.more.size() + 1);
    for (const node* leaf : found.arguments) add_leaf(*leaf);
    if (found.reports_faults || found.arguments.empty())
      add_buffer(found.reports_faults ? state.call.status.get() : nullptr);
    if (found.reports_faults) use(*state.call.status, true);
    for (const traced_access& each : found.accesses) use(on_device(each), each.writes && launch.stores);
    for (const argument& each : launch.more) {
      if (each.memory) use(*each.memory, true);
      each.bytes == 0 ? add_buffer(each.memory.get()) : add_number(each.number, each.bytes);
    }
  }

  [[nodiscard]] std::span<const kernel_argument> values() const { return {values_.data(), values_.size()}; }
  [[nodiscard]] std::span<const buffer_use> uses() const { return {uses_.data(), uses_.size()}; }

 private:
  union word {
    std::uint64_t wide;
    std::uint32_t narrow;
    cl_mem buffer;
  };

  /// The mirrors of one storage are in ascending order.
  [[nodiscard]] const mirror* mirror_of(const storage_ptr& memory, const interval& bytes) const {
    const mirror* found = nullptr;
    for (const mirror& each : state_.mirrors) {
      if (each.host == memory && (found == nullptr || each.first_used <= bytes.begin)) found = &each;
    }
    return found;
  }

  [[nodiscard]] const storage& on_device(const access& use) const {
    const mirror* stand_in = mirror_of(use.memory, use.bytes);
    return stand_in != nullptr ? *stand_in->device : *use.memory;
  }

  void add_leaf(const node& leaf) {
    if (leaf.kind == op::constant)
      return values_.push_back({leaf.bytes.data(), leaf.bytes.size(), leaf.bytes.size() <= sizeof(word)});
    const mirror* stand_in = leaf.memory ? mirror_of(leaf.memory, leaf.reach) : nullptr;
    if (leaf.kind == op::pointer) add_buffer(stand_in != nullptr ? stand_in->device.get() : leaf.memory.get());
    if (leaf.kind != op::cell)
      add_number(leaf.number - (stand_in != nullptr ? stand_in->origin / leaf.of->size : 0), 8);
    add_buffer(leaf.cell.get());
  }

  void add_buffer(const storage* memory) {
    values_.push_back(
        {&words_.emplace_back(word{.buffer = memory != nullptr ? working_copy(state_, *memory).buffer() : nullptr}),
         sizeof(cl_mem), memory == nullptr});
  }

  void add_number(std::uint64_t number, std::size_t bytes) {
    values_.push_back(
        {&words_.emplace_back(bytes == 8 ? word{.wide = number} : word{.narrow = static_cast<std::uint32_t>(number)}),
         bytes, true});
  }

  void use(const storage& memory, bool writes) {
    history* order = &working_copy(state_, memory).memory()->order;
    const auto found = std::ranges::find(uses_, order, &buffer_use::of);
    (found != uses_.end() ? *found : uses_.emplace_back(buffer_use{order, false})).writes |= writes;
  }

  const plan_state& state_;
  boost::container::small_vector<word, 32> words_;
  boost::container::small_vector<kernel_argument, 32> values_;
  boost::container::small_vector<buffer_use, 8> uses_;
};

error enqueue(const plan_state& state, const step& next) {
  call_state& self = state.call;
  if (!next.built) {
    block& memory = *next.more[0].memory->memory();
    const buffer_use use{&memory.order, true};
    return self.driver().zero(memory.buffer.get(), memory.bytes, {{&use, 1}, &self.last});
  }
  const launch_arguments arguments(state, next);
  const std::size_t group = next.built->group;
  if (error refusal = self.driver().launch(*next.kernel, arguments.values(), next.groups * group, group,
                                           {arguments.uses(), &self.last})) {
    return refusal;
  }
  for (const traced_access& each : next.built->found.accesses) {
    if (each.writes && next.stores && each.memory->where() == place::device) self.wrote(each);
  }
  return {};
}

/// Whether the first `done` steps have changed something that a new plan would need as it was.
bool has_spoilt_input(const plan_state& state, std::size_t done) {
  const auto is_scratch = [&](const storage_ptr& memory) {
    return std::ranges::find(state.held, memory, &plan_state::holding::memory) != state.held.end();
  };
  const auto is_read = [&](const access& write) {
    return std::ranges::any_of(state.steps, [&](const step& each) {
      return each.built && std::ranges::any_of(each.built->found.accesses, [&](const access& use) {
               return !use.writes && use.memory == write.memory && use.bytes.overlaps(write.bytes);
             });
    });
  };
  return std::ranges::any_of(std::span(state.steps.data(), done), [&](const step& each) {
    return each.stores && std::ranges::any_of(each.built->found.accesses, [&](const access& use) {
             return use.writes && !is_scratch(use.memory) && is_read(use);
           });
  });
}

/// Gives the number of steps that were enqueued, and sets `state.why` if that is not all.
std::size_t submit(plan_state& state) {
  std::size_t done = 0;
  state.why = load_images(state);
  for (; !state.why && done < state.steps.size(); ++done) {
    state.why = enqueue(state, state.steps[done]);
    if (!state.why) continue;
    // A refusal for resources is often one for memory, and passes once the pool's idle blocks are gone.
    state.call.driver().flush();
    state.call.context().memory->trim();
    state.why = enqueue(state, state.steps[done]);
    if (state.why) break;
  }
  if (done == state.steps.size()) state.call.fail(store_images(state));
  // Commands behind a foreign event are skipped if that fails, a clearing among them.
  for (const step& each : state.steps) {
    if (!each.built && state.call.sources) each.more[0].memory->memory()->epoch = 0;
  }
  for (const plan_state::holding& each : state.held) {
    if (done < state.steps.size()) each.memory->memory()->epoch = 0;
  }
  return done;
}

void report(call_state& self, const plan_state& state) {
  for (const choices::choice& each : state.report.made) {
    const std::size_t known = self.report.made.size();
    self.report.add(each);
    if (self.context().logs && self.report.made.size() != known)
      self.log("chose " + each.describe() + ", with " + std::to_string(state.scratch_bytes()) + " bytes of scratch");
  }
  self.report.fell_back = self.report.fell_back || state.report.fell_back;
  self.report.scratch_bytes = std::max(self.report.scratch_bytes, self.temporary_bytes + state.scratch_bytes());
}

}  // namespace

error try_run(call_state& self, std::span<const mirror> mirrors, const std::function<void(plan&)>& body) {
  std::size_t budget = pool::no_limit;
  bool heed_refusals = true;
  bool has_forgiven = false;
  bool is_spoilt = false;
  // What has to be done before `body` can start again.
  std::function<void(plan&)> settle;
  const auto give_up = [&](const error& why) {
    if (why == errc::out_of_memory && !is_spoilt && !self.failure) return why;
    self.fail(why);
    return error();
  };
  for (std::size_t round = 1; !self.failure; ++round) {
    plan_state state(self, mirrors);
    state.budget = budget;
    state.heed_refusals = std::exchange(heed_refusals, true);
    plan steps(state);
    (settle ? settle : body)(steps);
    if (steps.failed()) {
      state.forget_steps(0);
      // When nothing else is left, what the device refused in the past gets one more chance.
      const bool was_held_back =
          state.trouble == setback::exhausted ||
          (state.trouble == setback::memory && std::exchange(budget, pool::no_limit) != pool::no_limit);
      if (!was_held_back || std::exchange(has_forgiven, true))
        return give_up(state.why ? state.why : error(errc::unsupported, "no strategy serves these arguments"));
      heed_refusals = state.trouble != setback::exhausted;
      continue;
    }

    const std::size_t done = submit(state);
    self.driver().flush();
    if (done == state.steps.size()) {
      report(self, state);
      if (!std::exchange(settle, nullptr)) break;
      continue;
    }

    self.log("a launch was refused: " + state.why.message());
    self.report.fell_back = true;
    const bool spoils_input = has_spoilt_input(state, done);
    is_spoilt = is_spoilt || spoils_input;
    const step& refused = state.steps[done];
    const bool lacks_resources = state.why == errc::out_of_resources && refused.built;
    if (lacks_resources) refused.built->cached->refuse(state.why);
    const bool lacks_memory = !lacks_resources && state.why == errc::out_of_memory && budget > 0;
    if (lacks_memory) budget = state.scratch_bytes() / 2;
    const bool can_restart = settle || !spoils_input || state.current.restarts(state.steps.size());
    if (!(lacks_resources || lacks_memory) || !can_restart || round >= most_plans) return give_up(state.why);
    if (done > 0) settle = state.steps[done - 1].settle;
  }
  return {};
}

void run(call_state& self, std::span<const mirror> mirrors, const std::function<void(plan&)>& body) {
  self.fail(try_run(self, mirrors, body));
}

}  // namespace volley::detail
