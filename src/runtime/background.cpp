#include "runtime/background.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <list>
#include <mutex>
#include <thread>
#include <utility>

#include "runtime/exit.hpp"
#include "runtime/system.hpp"

namespace volley::detail::background {

namespace {

using namespace std::chrono_literals;
using steady = std::chrono::steady_clock;

constexpr steady::duration shortest_pause = 20us;
constexpr steady::duration longest_pause = 1ms;
/// A look that was held up must not keep every continuation waiting four times as long again.
constexpr steady::duration longest_rest = 100ms;
/// Workers that start no job for this long are taken to be waiting in a way that the library cannot see.
constexpr steady::duration longest_stall = 20ms;
/// After that, a worker beyond the usual number ends.
constexpr steady::duration longest_idleness = 1s;

std::atomic<bool> has_stopped = false;
std::atomic<bool> has_forked = false;
thread_local bool is_worker = false;
thread_local bool is_blocked = false;

class crew {
 public:
  void post(std::function<void()> job) {
    const std::scoped_lock lock(guard_);
    if (jobs_.empty()) last_progress_ = steady::now();
    jobs_.push_back(std::move(job));
    staff();
  }

  void when(std::function<bool()> ready, std::function<void()> job) {
    const std::scoped_lock lock(guard_);
    new_watches_.push_back({std::move(ready), std::move(job)});
    wake_watcher();
  }

  void set_blocked(bool blocked) {
    const std::scoped_lock lock(guard_);
    busy_ = blocked ? busy_ - 1 : busy_ + 1;
    staff();
  }

  void stop() {
    std::unique_lock lock(guard_);
    stopping_ = true;
    job_added_.notify_all();
    watch_added_.notify_all();
    // A job may be waiting for an event that nobody will set, or may itself have called exit.
    const bool all_left = !is_worker && thread_left_.wait_for(lock, 2s, [&] { return left_ == threads_.size(); });
    for (std::thread& thread : threads_) all_left ? thread.join() : thread.detach();
    threads_.clear();
  }

 private:
  struct watched {
    std::function<bool()> ready;
    std::function<void()> job;
  };

  void hire(void (crew::*duty)(std::unique_lock<std::mutex>&)) {
    if (stopping_) return;
    const auto place = threads_.emplace(threads_.end());
    *place = std::thread([this, duty, place] {
      std::unique_lock lock(guard_);
      (this->*duty)(lock);
      if (stopping_) {
        ++left_;
        thread_left_.notify_all();
      } else {
        place->detach();
        threads_.erase(place);
      }
    });
  }

  void wake_watcher() {
    if (!std::exchange(watching_, true)) hire(&crew::watch);
    watch_added_.notify_one();
  }

  void wake_worker() {
    if (idle_ == 0) {
      ++idle_;
      hire(&crew::work);
    }
    job_added_.notify_one();
  }

  void staff() {
    if (jobs_.empty()) return;
    if (busy_ < most_busy_) return wake_worker();
    if (!std::exchange(may_stall_, true)) wake_watcher();
  }

  void relieve_stall() {
    may_stall_ = !jobs_.empty();
    if (!may_stall_ || steady::now() - last_progress_ < longest_stall) return;
    last_progress_ = steady::now();
    wake_worker();
  }

  void work(std::unique_lock<std::mutex>& lock) {
    is_worker = true;
    thread_local drain_when_thread_exits if_job_exits;
    const auto is_needed = [&] { return stopping_ || !jobs_.empty(); };
    while (true) {
      if (!job_added_.wait_for(lock, longest_idleness, is_needed) && idle_ > most_busy_) break;
      job_added_.wait(lock, is_needed);
      if (stopping_) break;
      std::function<void()> job = std::move(jobs_.front());
      jobs_.pop_front();
      last_progress_ = steady::now();
      --idle_;
      ++busy_;
      staff();
      lock.unlock();
      job();
      job = nullptr;  // What it owns may post further jobs as it goes.
      lock.lock();
      --busy_;
      ++idle_;
    }
    --idle_;
    if_job_exits.is_armed = false;
  }

  void watch(std::unique_lock<std::mutex>& lock) {
    steady::duration pause = shortest_pause;
    while (!stopping_) {
      if (!new_watches_.empty()) pause = shortest_pause;
      watches_.splice(watches_.end(), new_watches_);
      lock.unlock();
      const steady::time_point start = steady::now();
      watches_.remove_if([&](watched& entry) {
        if (!entry.ready()) return false;
        post(std::move(entry.job));
        return true;
      });
      // Unless very many are watched, looking takes at most a fifth of a core.
      sleep_briefly(std::min(4 * (steady::now() - start), longest_rest));
      lock.lock();
      relieve_stall();
      const auto has_news = [&] { return stopping_ || !new_watches_.empty(); };
      if (watches_.empty() && !may_stall_) {
        watch_added_.wait(lock, [&] { return has_news() || may_stall_; });
      } else if (is_windows && !has_news()) {
        // A timed wait would last a tick of 15 ms.
        lock.unlock();
        sleep_briefly(pause);
        lock.lock();
      } else {
        watch_added_.wait_for(lock, pause, has_news);
      }
      pause = std::min(pause + pause / 4, longest_pause);
    }
  }

  std::mutex guard_;
  std::condition_variable job_added_, watch_added_, thread_left_;
  std::deque<std::function<void()>> jobs_;
  std::list<watched> new_watches_;
  std::list<watched> watches_;  // The watcher's own.
  std::list<std::thread> threads_;
  const std::size_t most_busy_ = std::max(std::thread::hardware_concurrency(), 4U);
  std::size_t idle_ = 0, busy_ = 0, left_ = 0;
  steady::time_point last_progress_;
  bool watching_ = false, may_stall_ = false, stopping_ = false;
};

crew& the_crew() {
  static auto& only = *new crew;  // Static containers post jobs as they are destroyed.
  return only;
}

}  // namespace

void post(std::function<void()> job) {
  if (!is_abandoned()) the_crew().post(std::move(job));
}

void when(std::function<bool()> ready, std::function<void()> job) {
  if (!is_abandoned()) the_crew().when(std::move(ready), std::move(job));
}

blocking::blocking(bool waits) : counts_(waits && is_worker && !is_blocked) {
  if (counts_) the_crew().set_blocked(is_blocked = true);
}

blocking::~blocking() {
  if (counts_) the_crew().set_blocked(is_blocked = false);
}

void stop() {
  if (!is_abandoned()) the_crew().stop();
  has_stopped = true;
}

void abandon_in_child() { has_stopped = has_forked = true; }
bool stopped() { return has_stopped || other_threads_were_killed(); }
bool is_abandoned() { return has_forked || other_threads_were_killed(); }

}  // namespace volley::detail::background
