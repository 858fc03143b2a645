#include <algorithm>

#include "plan/planner_state.hpp"
#include "runtime/status.hpp"
#include "staging/image_objects.hpp"

namespace volley::detail {

namespace {

constexpr std::uint32_t last_epoch = (1U << 31U) - 1;

setback setback_of(const error& failure) {
  if (failure == errc::out_of_memory) return setback::memory;
  return failure == errc::out_of_resources ? setback::resources : setback::fatal;
}

/// Sets up the next try of the same strategy, if there is one. The CPU's kernels are any GPU's last resort.
bool vary(attempt& next, const attempt& tried, setback trouble, family first, std::size_t refused_bytes) {
  if (trouble == setback::memory) {
    next.spare_cap = std::min(tried.spare_told / 2, refused_bytes - 1);
    return tried.spare_told >= 1024;
  }
  if (trouble != setback::resources) return false;
  if (tried.shaped && tried.kernels != family::cpu && tried.shrink < smaller_shapes) {
    ++next.shrink;
    return true;
  }
  next.shrink = 0;
  next.kernels = tried.kernels == family::portable ? family::cpu : family::portable;
  return tried.kernels != (first == family::cpu ? family::portable : family::cpu);
}

}  // namespace

void plan_state::set_back(setback kind, error reason) {
  if (trouble != setback::none) return;
  trouble = kind;
  why = std::move(reason);
}

void plan_state::forget_steps(std::size_t first) {
  for (; steps.size() > first; steps.pop_back()) {
    if (!steps.back().built) steps.back().more[0].memory->memory()->epoch = 0;
  }
}

std::size_t plan_state::scratch_bytes() const {
  std::size_t bytes = 0;
  for (const holding& each : held) bytes += each.memory->memory()->bytes;
  return bytes;
}

storage_ptr plan_state::take(std::size_t bytes, purpose use) {
  if (trouble != setback::none) return nullptr;
  holding* best = nullptr;
  for (holding& each : held) {
    const block& memory = *each.memory->memory();
    if (each.depth != free || memory.use != use || memory.bytes < bytes) continue;
    if (best == nullptr || memory.bytes < best->memory->memory()->bytes) best = &each;
  }
  if (best == nullptr) {
    const result<storage_ptr> taken = bytes <= minus_or_zero(budget, scratch_bytes())
                                          ? call.allocate(bytes, use)
                                          : error(errc::out_of_memory, "the driver ran out of memory at a launch");
    if (!taken) {
      refused_bytes = std::max<std::size_t>(scratch_bytes() + bytes, 1);
      set_back(setback::memory, taken.error());
      return nullptr;
    }
    best = &held.emplace_back(holding{*taken, free});
  }
  best->depth = current.depth;
  if (block& memory = *best->memory->memory(); use != purpose::data) {
    if (memory.epoch == 0 || memory.epoch == last_epoch) steps.push_back({.built = nullptr, .more = {best->memory}});
    memory.epoch = memory.epoch % last_epoch + 1;
  }
  return best->memory;
}

void plan_state::add_launch(const program& built, const char* name, std::size_t groups,
                            std::initializer_list<argument> more, bool stores) {
  if (trouble != setback::none || groups == 0) return;
  const result<const driver_kernel*> kernel = built->cached->built()->kernel(name);
  if (!kernel) return set_back(setback_of(kernel.error()), kernel.error());
  const device_facts& device = call.context().driver->device();
  // NVIDIA's driver launches larger groups, and more local memory, than it reports.
  const bool trusts_driver = built->kernels != family::nvidia;
  const std::size_t local_bytes = trusts_driver ? device.local_bytes : device.nvidia_local_bytes;
  if ((*kernel)->local_bytes > local_bytes) {
    return set_back(setback::resources,
                    {errc::out_of_resources, "a kernel needs " + describe_bytes((*kernel)->local_bytes) +
                                                 " of local memory, and there are " + describe_bytes(local_bytes)});
  }
  if (trusts_driver && built->group > (*kernel)->max_group) {
    return set_back(setback::resources,
                    {errc::out_of_resources, "a kernel cannot run in groups of " + std::to_string(built->group)});
  }
  steps.push_back({built, *kernel, groups, stores, more});
}

const device_facts& plan::device() const { return state_->call.context().driver->device(); }
family plan::kernels() const { return state_->current.kernels; }
bool plan::failed() const { return state_->trouble != setback::none; }
void plan::restartable() { state_->current.restartable = true; }
void plan::unsettled(std::function<void(plan&)> settle) {
  if (!failed()) state_->steps.back().settle = std::move(settle);
}
void plan::decline() { state_->set_back(setback::declined, {}); }
void plan::too_large(std::string_view what) {
  state_->set_back(setback::resources, {errc::out_of_resources, std::string(what)});
}

shape plan::tuned(std::string_view kernel, std::size_t element_bytes, std::size_t elements) {
  state_->current.shaped = true;
  return tuned_shape(kernel, kernels(), device(), element_bytes, elements, state_->current.shrink);
}

storage_ptr plan::scratch(std::size_t bytes) { return state_->take(bytes, purpose::data); }
storage_ptr plan::zeroed_scratch(std::size_t bytes) { return state_->take(bytes, purpose::zeroed); }

sequence plan::scratch(const type& element, const count& size) {
  storage_ptr memory = scratch((count(size.high()) * element.size).high());
  return array_over(element, std::move(memory), size.high()).first(size);
}

tagged_scratch plan::look_back_scratch(std::size_t bytes) {
  storage_ptr memory = state_->take(bytes, purpose::tagged);
  return {memory, memory ? memory->memory()->epoch : 1};
}

std::size_t plan::spare_bytes() {
  plan_state& state = *state_;
  const std::size_t within_budget = minus_or_zero(state.budget, state.scratch_bytes());
  return state.current.spare_told =
             std::min({state.call.context().memory->spare_bytes(), within_budget, state.current.spare_cap});
}

program plan::build(recipe& description, std::size_t group) {
  plan_state& state = *state_;
  if (failed()) return nullptr;
  state.current.built = true;
  description.define("GROUP", group).define("NVIDIA", kernels() == family::nvidia ? 1 : 0);
  program built(new bound_program);  // Not `make_shared`, which would not recycle it.
  built->group = group;
  built->kernels = kernels();
  for (const recipe::port& port : description.ports()) {
    if (port.body) built->terms.push_back(port.body);
  }
  list(description, built->found);

  state.call.depend_on(built->found.dependencies);
  for (const traced_access& use : built->found.accesses) {
    state.call.admit(use);
    if (!state.call.failure) reserve_stand_in(state, use.memory);
    if (use.memory->where() != place::device &&
        std::ranges::find(state.mirrors, use.memory, &mirror::host) == state.mirrors.end()) {
      state.call.fail(
          {errc::invalid_argument, "a function captures a view of host memory: copy that to a vl::vector first"});
    }
  }
  if (state.call.failure) state.set_back(setback::fatal, state.call.failure);
  if (has_hazard(built->found, description.in_place())) {
    state.set_back(setback::declined, {errc::invalid_argument, "an output overlaps what the call reads"});
  }
  if (failed()) return nullptr;

  const auto cached = state.call.context().programs->find(description, built->found, state.heed_refusals);
  const error failure = !cached || !built->found.reports_faults ? cached.error() : state.call.status_buffer().error();
  if (failure) state.set_back(setback_of(failure), failure);
  built->cached = cached.value_or(nullptr);
  return built;
}

void plan::launch(const program& built, const char* kernel, std::size_t groups, std::initializer_list<argument> more) {
  state_->add_launch(built, kernel, groups, more, true);
}

void plan::prepare(const program& built, const char* kernel, std::size_t groups, std::initializer_list<argument> more) {
  state_->add_launch(built, kernel, groups, more, false);
}

void plan::choose(std::initializer_list<strategy> strategies) {
  plan_state& state = *state_;
  if (failed()) return;
  const family first_family = state.call.context().first_family;
  attempt outer = state.current;
  const std::size_t first_step = state.steps.size();
  const std::size_t first_held = state.held.size();
  const std::size_t first_choice = state.report.made.size();
  setback worst = setback::none;
  error reason;

  for (const strategy& each : strategies) {
    attempt next{.kernels = first_family, .depth = outer.depth + 1, .first_step = first_step};
    for (bool again = true; again && worst != setback::fatal;) {
      state.current = next;
      each.body(*this);
      const attempt tried = std::exchange(state.current, outer);
      const choices::choice made{each.name, tried.built ? std::optional(tried.kernels) : std::nullopt,
                                 tried.shrink > 0};
      for (plan_state::holding& kept : state.held) {
        if (kept.depth >= tried.depth) kept.depth = plan_state::free;
      }
      if (!failed()) {
        if (each.name != nullptr) state.report.add(made);
        if (tried.restarts(state.steps.size())) {
          state.current.restartable_begin = first_step;
          state.current.restartable_end = state.steps.size();
        }
        return;
      }

      state.forget_steps(first_step);
      state.held.erase(state.held.begin() + static_cast<std::ptrdiff_t>(first_held), state.held.end());
      state.report.made.resize(first_choice);
      const setback trouble = std::exchange(state.trouble, setback::none);
      state.report.fell_back = state.report.fell_back || trouble != setback::declined;
      if (state.why && trouble != setback::fatal && each.name != nullptr)
        state.call.log("not " + made.describe() + ": " + state.why.message());
      if (state.why && trouble >= worst) reason = state.why;
      worst = std::max(worst, trouble == setback::resources ? setback::declined : trouble);
      again = vary(next, tried, trouble, first_family, state.refused_bytes);
      if (!again && trouble == setback::resources) worst = std::max(worst, setback::exhausted);
    }
  }
  state.set_back(worst, reason);
}

}  // namespace volley::detail
