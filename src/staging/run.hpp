#pragma once

#include <functional>
#include <type_traits>

#include "core/recording.hpp"
#include "plan/runner.hpp"

// How a primitive's entry runs its job, wherever the data lies.
namespace volley::detail {

/// A primitive's arguments, once their sizes have been checked.
template <class Job>
concept job = requires(outline& to, const Job& described) { describe(to, described); };

/// Chooses among a primitive's strategies.
template <class Job>
using job_planner = void (*)(planner&, const Job&);

/// The call takes on all that the job depends on.
void admit(call_state& self, const outline& described);
/// Marks the outputs of a job that the failed call will not do.
void abandon(call_state& self, const listing& found);
void abandon(call_state& self, const sequence& out);

void run_outlined(call_state& self, outline& described, const plan_body& body, const std::function<void()>& stream);

/// A step of a chain. The job must be frozen.
template <job Job>
recorded_step step_of(const char* name, Job given, job_planner<Job> choose,
                      std::type_identity_t<void (*)(call&, const Job&)> stream = nullptr) {
  const auto kept = std::make_shared<const Job>(std::move(given));
  recorded_step made{name, reinterpret_cast<std::uintptr_t>(choose), kept, [kept](outline& to) { describe(to, *kept); },
                     [kept, choose](planner& steps) { choose(steps, *kept); }};
  if (stream != nullptr) made.stream = [kept, stream](call& self) { stream(self, *kept); };
  return made;
}

void record_step(call_state& self, recorded_step step);

template <job Job>
void record_job(call_state& self, Job copy, job_planner<Job> choose, void (*stream)(call&, const Job&)) {
  if (self.failure) return;
  outline freezer(0, false);
  freezer.freezes = true;
  describe(freezer, copy);
  record_step(self, step_of(self.name, std::move(copy), choose, stream));
}

/// Runs a job, or records it. If its host ranges do not fit the device, `stream` does it in their place, if there is
/// one. If the call fails, or has failed, the job's outputs are marked.
template <job Job>
void run(call& self, const Job& given, job_planner<Job> choose,
         std::type_identity_t<void (*)(call&, const Job&)> stream = nullptr) {
  if (self.state().recorded_in != nullptr) [[unlikely]]
    return record_job(self.state(), given, choose, stream);
  outline described(reinterpret_cast<std::uintptr_t>(choose), self.failed());
  describe(described, given);
  run_outlined(
      self.state(), described, [&given, choose](planner& steps) { choose(steps, given); },
      stream != nullptr && described.on_host ? std::function<void()>([&] { stream(self, given); }) : nullptr);
}

/// Whether these are plain arrays of one type at known positions, one in device memory and the other in host memory.
bool is_transfer(const sequence& from, const sequence& to);
/// Copies between two such, with no kernel.
void transfer(call& self, const sequence& from, const sequence& to);

}  // namespace volley::detail
