#include <condition_variable>
#include <mutex>
#include <utility>
#include <vector>

#include <volley/detail/core/operation.hpp>

#include "runtime/background.hpp"

namespace volley::detail {

class latch {
 public:
  std::mutex guard;
  std::condition_variable opened;
  bool is_open = false;
  std::vector<std::function<void()>> followers;
};

std::shared_ptr<latch> make_latch() { return std::make_shared<latch>(); }

void open(latch& signal) {
  std::unique_lock lock(signal.guard);
  signal.is_open = true;
  auto due = std::exchange(signal.followers, {});
  signal.opened.notify_all();
  lock.unlock();
  for (auto& job : due) background::post(std::move(job));
}

error await(latch& signal) {
  std::unique_lock lock(signal.guard);
  if (signal.is_open) return {};
  if (background::stopped())
    return {errc::continuation_failed, "then: the program began to exit before the continuation had run"};
  const background::blocking scope;
  signal.opened.wait(lock, [&] { return signal.is_open; });
  return {};
}

void after(latch& signal, std::function<void()> job) {
  const std::scoped_lock lock(signal.guard);
  signal.is_open ? background::post(std::move(job)) : signal.followers.push_back(std::move(job));
}

}  // namespace volley::detail
