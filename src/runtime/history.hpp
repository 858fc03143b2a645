#pragma once

#include <boost/container/small_vector.hpp>

#include "runtime/event.hpp"

namespace volley::detail {

/// The commands that a buffer's next user has to follow. Its context's ordering lock guards it.
struct history {
  event_ptr writer;
  boost::container::small_vector<event_ptr, 2> readers;

  /// Whether all of them have ended, leaving aside those on `queue`.
  [[nodiscard]] bool quiet(queue_id queue = 0) const {
    const auto passed = [&](const event_ptr& command) {
      return !command || command->queue() == queue || command->ended();
    };
    for (const event_ptr& reader : readers) {
      if (!passed(reader)) return false;
    }
    return passed(writer);
  }

  /// Whether they succeeded is their own calls' business.
  void wait() const {
    if (writer) static_cast<void>(writer->wait());
    for (const event_ptr& reader : readers) static_cast<void>(reader->wait());
  }
};

}  // namespace volley::detail
