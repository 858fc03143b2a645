#pragma once

#include <memory>

#include <volley/detail/ir/sequence.hpp>

namespace volley::detail {

struct holding;

/// The identity of a container, which stays when its storage is moved or swapped. By it a chain notices either.
class holder {
 public:
  holder();
  holder(const holder&) = delete;
  holder& operator=(const holder&) = delete;
  ~holder() = default;

  /// Before the container gets other elements, or another size.
  void will_change() const;
  void hold(const sequence& elements);
  /// Whether a body is being recorded that did not make this container.
  [[nodiscard]] bool is_outside_recording() const;

 private:
  std::shared_ptr<holding> state_;
};

}  // namespace volley::detail
