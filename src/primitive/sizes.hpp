#pragma once

#include <volley/detail/primitive/sizes.hpp>

namespace volley::detail {

/// `in`, or a copy if it is in host memory, for terms to load from at any position.
sequence on_device(call& self, const sequence& in);

/// An output of which only the device will know how much is needed.
class open_output {
 public:
  /// At most `most` elements will be stored.
  open_output(call& self, const sequence& out, const count& most);

  /// Where the kernel stores. What does not fit the output is dropped.
  [[nodiscard]] const sequence& target() const { return target_; }
  /// Fails the call if the output was too short for `produced`. Gives the number stored.
  count close(const count& produced);

 private:
  call& call_;
  sequence out_;
  sequence target_;
};

}  // namespace volley::detail
