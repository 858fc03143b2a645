#pragma once

#include "runtime/event.hpp"

// What happens to work in flight, and to the driver's compiler, when the process ends or forks.
namespace volley::detail {

/// The program's exit waits for the queue's work, until `forget_queue`.
void drain_at_exit(cl_context context, cl_command_queue queue);
void forget_queue(cl_command_queue queue);

/// While one lives, an exit that this thread starts first waits for all work. It must be `thread_local`.
/// On Windows it does nothing: a DLL's are destroyed under the loader's lock, where waiting for a driver may deadlock.
struct drain_when_thread_exits {
  drain_when_thread_exits() = default;
  drain_when_thread_exits(const drain_when_thread_exits&) = delete;
  drain_when_thread_exits& operator=(const drain_when_thread_exits&) = delete;
  ~drain_when_thread_exits();

  bool is_armed = true;
};

/// A use of the driver's compiler. That makes static objects as it goes, which the exit destroys before any handler
/// that was registered earlier. So the exit waits for every use, and allows none once those objects may be gone.
class compiler_use {
 public:
  compiler_use();
  compiler_use(const compiler_use&) = delete;
  compiler_use& operator=(const compiler_use&) = delete;
  ~compiler_use();

  /// Why the compiler must not be used.
  [[nodiscard]] error refusal() const;
  /// The compiler also runs on a thread of the driver's, until `launch` has ended.
  static void goes_on_until(event_ptr launch);

 private:
  bool is_allowed_;
};

}  // namespace volley::detail
