#include "runtime/background.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <list>
#include <mutex>
#include <thread>
#include <vector>

namespace volley::detail::background {

namespace {

using namespace std::chrono_literals;
using steady = std::chrono::steady_clock;

constexpr steady::duration shortest_pause = 20us;
constexpr steady::duration longest_pause = 1ms;

std::atomic<bool> has_stopped = false;
thread_local bool is_worker = false;

class crew {
 public:
  void post(std::function<void()> job) {
    const std::scoped_lock lock(guard_);
    jobs_.push_back(std::move(job));
    staff();
  }

  void when(std::function<bool()> ready, std::function<void()> job) {
    const std::scoped_lock lock(guard_);
    new_watches_.push_back({std::move(ready), std::move(job)});
    if (!watching_) hire(&crew::watch);
    watching_ = true;
    watch_added_.notify_one();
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
    threads_.emplace_back([this, duty] {
      std::unique_lock lock(guard_);
      (this->*duty)(lock);
      ++left_;
      thread_left_.notify_all();
    });
  }

  void staff() {
    if (jobs_.empty() || busy_ >= most_busy_) return;
    if (idle_ == 0) {
      ++idle_;
      hire(&crew::work);
    }
    job_added_.notify_one();
  }

  void work(std::unique_lock<std::mutex>& lock) {
    is_worker = true;
    while (true) {
      job_added_.wait(lock, [&] { return stopping_ || !jobs_.empty(); });
      if (stopping_) return;
      std::function<void()> job = std::move(jobs_.front());
      jobs_.pop_front();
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
      // However many are watched, looking takes at most a fifth of a core.
      std::this_thread::sleep_for(4 * (steady::now() - start));
      lock.lock();
      const auto has_news = [&] { return stopping_ || !new_watches_.empty(); };
      if (watches_.empty()) {
        watch_added_.wait(lock, has_news);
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
  std::vector<std::thread> threads_;
  const std::size_t most_busy_ = std::max(std::thread::hardware_concurrency(), 4U);
  std::size_t idle_ = 0, busy_ = 0, left_ = 0;
  bool watching_ = false, stopping_ = false;
};

crew& the_crew() {
  static auto& only = *new crew;  // Static containers post jobs as they are destroyed.
  return only;
}

}  // namespace

void post(std::function<void()> job) { the_crew().post(std::move(job)); }
void when(std::function<bool()> ready, std::function<void()> job) { the_crew().when(std::move(ready), std::move(job)); }

blocking::blocking() {
  if (is_worker) the_crew().set_blocked(true);
}

blocking::~blocking() {
  if (is_worker) the_crew().set_blocked(false);
}

void stop() {
  the_crew().stop();
  has_stopped = true;
}

bool stopped() { return has_stopped; }

}  // namespace volley::detail::background
