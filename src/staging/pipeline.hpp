#pragma once

#include <array>
#include <cstddef>
#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "staging/run.hpp"
#include "staging/stand_ins.hpp"
#include "staging/transfer.hpp"

namespace volley::detail {

/// Takes host data through the device in passes. Passes alternate between two sets of buffers, and uploads and
/// downloads have a queue each, so the next pass's upload and the last one's download overlap this one's kernels.
class pipeline final : ferry {
 public:
  /// The lists have all that the passes will touch.
  pipeline(call& self, operand_list inputs, operand_list outputs);
  /// Makes the call follow the transfers. Waits for them if some of the memory is the caller's.
  ~pipeline() override;

  /// Device memory for the coming pass, which stays as it is during the pass after that.
  sequence buffer(const type& element, std::size_t size);
  /// Copies a plain host array to part of such a buffer.
  void upload(const sequence& from, const sequence& to);
  /// Runs a job on copies of its host memory. If memory is short it gives the reason, with the inputs
  /// unchanged and the buffers freed, and smaller passes may follow. Any other failure is the call's.
  template <job Job>
  [[nodiscard]] error pass(const Job& given, job_planner<Job> choose) {
    outline described(reinterpret_cast<std::uintptr_t>(choose), bool(call_.failure));
    describe(described, given);
    return pass(described, [&given, choose](planner& steps) { choose(steps, given); });
  }

 private:
  struct lane {
    std::unique_ptr<driver_queue> queue;  ///< Null if the driver has none to give.
    event_ptr last;
  };

  /// A pass's pageable data, which fills pinned blocks until it has arrived.
  struct staged_pass {
    std::size_t bytes;
    event_ptr uploaded;
    verdict_ptr delivered;
  };

  error pass(outline& described, const plan_body& body);
  result<storage_ptr> take(std::size_t bytes) override;
  void release();
  void move(const access& host, storage& device, std::size_t device_offset) override;
  void bound_staging();
  /// One command on the call's queue stands in the histories of pinned ranges for all the transfers, which would
  /// otherwise wait for one another.
  error mark(history* also_after);

  std::vector<stand_in> hosts_;
  lane uploads_;
  lane downloads_;
  std::map<const storage*, interval> downloaded_;

  std::vector<std::array<storage_ptr, 2>> buffers_;
  std::size_t buffer_bytes_ = 0;
  std::size_t turn_ = 0;
  std::size_t taken_ = 0;
  error shortage_;

  std::deque<staged_pass> staged_;
  std::size_t newly_staged_ = 0;
};

/// What `pipeline` would have to stand in for, in the host's memory.
std::vector<stand_in> host_parts(call_state& self, operand_list inputs, operand_list outputs);

/// Uninitialised host memory for `size` elements, which goes back to the system with its last user.
sequence host_temporary(call& self, const type& element, std::size_t size);

}  // namespace volley::detail
