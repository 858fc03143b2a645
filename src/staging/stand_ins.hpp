#pragma once

#include <vector>

#include "plan/runner.hpp"

// For the length of a job, a buffer stands in for each stretch of host memory that it touches, and for each image
// object that kernels cannot use as it does.
namespace volley::detail {

/// Without their buffers. Those of one storage are apart, and in ascending order.
std::vector<stand_in> stand_ins_for(call_state& self, const listing& found);

inline error captured_host_view() {
  return {errc::invalid_argument, "a function captures a view of host memory: copy that to a vl::vector first"};
}

/// Where the stand-ins of host memory come from, and how their contents travel.
class ferry {
 public:
  explicit ferry(call_state& self) : call_(self) {}
  ferry(const ferry&) = delete;
  ferry& operator=(const ferry&) = delete;
  virtual ~ferry() = default;

  /// `try_run`, with all that the job needs copied in before and copied back after.
  [[nodiscard]] error run(outline& job, std::vector<stand_in> needed, const plan_body& body);

  /// To the device, or from it if `host` is a write. Does nothing if the call has failed.
  virtual void move(const access& host, storage& device, std::size_t device_offset);

 protected:
  virtual result<storage_ptr> take(std::size_t bytes) { return call_.allocate(bytes, purpose::data); }

  call_state& call_;

 private:
  void copy(const stand_in& pair, bool back);
};

}  // namespace volley::detail
