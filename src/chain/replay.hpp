#pragma once

#include <optional>
#include <vector>

#include "chain/schedule.hpp"

namespace volley::detail {

/// Enqueues the turns of one call of a chain, whose placeholders have their memory.
class replay {
 public:
  /// `guard` is the cell that says whether a turn is to run, or null. If the call has no room for a turn, it fails
  /// here.
  replay(call& self, schedule& steps, storage_ptr guard);

  /// Enqueues so many more. With a guard it may wait, and gives false once it knows that no further turn would run.
  bool run(std::size_t turns);
  /// With a guard: up to `most` turns, of which it enqueues only a few more than will run.
  void run_while(std::size_t most);
  /// Notes the writes of turns whose guard it has not seen. `have_run` waits to say whether there was any.
  void settle_writes(const std::function<bool()>& have_run);

  /// Whether a launch was refused, so that the schedule is not to be used again.
  bool was_refused = false;

 private:
  /// Gives the turns that it has enqueued of the step.
  std::size_t run_step(planned_step& step, std::size_t turns_left, bool is_last);
  std::size_t run_plan(planned_step& step, std::size_t turns_left, bool is_last);
  void run_by_itself(const planned_step& step);
  bool awaits_guard();
  void note_writes(const planned_step& step);

  call& call_;
  call_state& state_;
  schedule& schedule_;
  storage_ptr guard_;
  /// Nothing if each step is to find its own plan and scratch.
  std::optional<std::vector<storage_ptr>> scratch_;
  use_list uses_;
  std::optional<submitter> commands_;
  std::size_t turns_run_ = 0;
  std::size_t unflushed_ = 0;
  bool has_stopped_ = false;
  std::vector<access> unsettled_;
};

}  // namespace volley::detail
