// Stands between the library and the OpenCL loader, so that shipped code needs no test hooks. The test executable
// defines the entry points listed in interposer.cpp; each runs the live hooks, newest first, and then the loader's.
#pragma once

#include <volley/core/opencl.hpp>

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <utility>

namespace volley::test {

template <auto Entry>
class hook;

/// While it lives, calls of `Entry` from any thread go to `body(next, arguments...)`. Hooks nest like scopes.
template <class Result, class... Args, Result (*Entry)(Args...)>
class hook<Entry> {
 public:
  using next_type = std::function<Result(Args...)>;
  using body_type = std::function<Result(const next_type&, Args...)>;

  explicit hook(body_type body) {
    const std::scoped_lock lock(stack().mutex);
    stack().top = std::make_shared<const layer>(layer{std::move(body), stack().top});
  }
  hook(const hook&) = delete;
  hook& operator=(const hook&) = delete;
  ~hook() {
    const std::scoped_lock lock(stack().mutex);
    stack().top = stack().top->below;
  }

  static Result dispatch(Result (*loader)(Args...), Args... args) {
    std::unique_lock lock(stack().mutex);
    const std::shared_ptr<const layer> top = stack().top;
    lock.unlock();
    return run(top.get(), loader, args...);
  }

 private:
  struct layer {
    body_type body;
    std::shared_ptr<const layer> below;
  };
  struct layers {
    std::mutex mutex;
    std::shared_ptr<const layer> top;
  };

  // Never destroyed: the library calls OpenCL during the program's exit.
  static layers& stack() {
    static auto* const instance = new layers;
    return *instance;
  }

  static Result run(const layer* current, Result (*loader)(Args...), Args... args) {
    if (!current) return loader(args...);
    return current->body([&](Args... passed) { return run(current->below.get(), loader, passed...); }, args...);
  }
};

/// Counts the calls of `Entry` made during its life.
template <auto Entry>
class call_counter {
 public:
  int count() const { return *count_; }

 private:
  std::shared_ptr<std::atomic<int>> count_ = std::make_shared<std::atomic<int>>(0);
  hook<Entry> hook_{[count = count_](const auto& next, auto... args) {
    ++*count;
    return next(args...);
  }};
};

}  // namespace volley::test
