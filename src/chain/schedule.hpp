#pragma once

#include <memory>
#include <string>
#include <vector>

#include "chain/script.hpp"
#include "plan/submission.hpp"

namespace volley::detail {

/// A merged step with its plan.
struct planned_step : merged_step {
  explicit planned_step(merged_step merged);

  /// A new one each time, since finding a plan adds to it.
  [[nodiscard]] std::unique_ptr<outline> outlined() const;

  /// Null for a run of another chain.
  std::unique_ptr<outline> described;
  /// Null where it has host ranges or image objects, which are staged anew at each run.
  std::unique_ptr<bindings> bound;
  plan_ptr chosen;
  /// For each block of the plan's scratch, its place in the schedule's.
  std::vector<std::size_t> scratch;
};

/// A script that has been merged and planned. It holds no memory: each run reserves that.
class schedule {
 public:
  /// The blocks that a run has lent to the placeholders.
  class loan {
   public:
    loan() = default;
    loan(const loan&) = delete;
    loan& operator=(const loan&) = delete;
    ~loan();

    void lend(const storage_ptr& placeholder, storage_ptr real);
    void take(loan& other);

   private:
    std::vector<std::pair<storage_ptr, storage_ptr>> all_;
  };

  schedule(const script& given, const context_state& context, merging how_far);

  /// Lends to all placeholders but those that outlast the script or are its arguments.
  error lend_memory(call_state& self, loan& to) const;
  /// Builds the kernels, side by side, and plans each step. The placeholders must have their memory.
  error plan_all(const call_state& like);
  /// The scratch for all plans, if there is room.
  result<std::vector<storage_ptr>> take_scratch(call_state& self) const;
  [[nodiscard]] std::string describe() const;

  merging extent;
  std::vector<planned_step> steps;
  /// Whether all steps that can have a plan have one that is worth keeping.
  bool is_planned = false;

 private:
  struct shared_block {
    plan::scratch_block wanted;
    std::vector<storage_ptr> users;
    std::size_t last_step;
  };

  void share_blocks(const script& given);
  void share_scratch(planned_step& step);

  std::vector<shared_block> blocks_;
  std::vector<plan::scratch_block> scratch_;
};

}  // namespace volley::detail
