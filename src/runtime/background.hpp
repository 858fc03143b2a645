#pragma once

#include <functional>

// The library's threads: one that watches for conditions, and workers that run what follows from them.
namespace volley::detail::background {

/// Runs `job` on a worker. Workers are added while all are waiting or none gets on, so one job may wait for another.
void post(std::function<void()> job);

/// Posts `job` once `ready`, which must not wait, gives true. It is polled: callbacks come inline, never or with a
/// wrong status on some drivers, and a thread that waited for one event would keep every later one waiting.
void when(std::function<bool()> ready, std::function<void()> job);

/// Tells the workers that this thread is waiting. Scopes may nest.
class blocking {
 public:
  explicit blocking(bool waits = true);
  blocking(const blocking&) = delete;
  blocking& operator=(const blocking&) = delete;
  ~blocking();

 private:
  bool counts_;
};

/// Drops the jobs that have not started and ends the threads.
void stop();
/// For the child of a `fork`, which has none of the library's threads, nor the driver's.
void abandon_in_child();
/// True during exit and in such a child: the driver may be gone, and its objects are left to the operating system.
bool stopped();
/// True in such a child, and once Windows has killed the other threads. One of those may have held any lock.
bool is_abandoned();

}  // namespace volley::detail::background
