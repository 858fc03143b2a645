#pragma once

#include <algorithm>
#include <concepts>
#include <functional>
#include <memory>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include <volley/algorithm/copy.hpp>
#include <volley/container/vector.hpp>

#include "core/kernel_choice.hpp"

// Calls that are checked against the host, for the self-check and the tools.
namespace volley::detail {

/// A trial's data on a device.
struct trial_run {
  /// Puts the output back as it was. It waits, as the others do.
  std::function<void()> restore;
  std::function<result<call_report>()> call;
  /// Says where the output differs from the host's, or nothing.
  std::function<std::string()> difference;
};

struct trial {
  std::string name;
  /// The names of the tuning rows that it may use, of which a device takes the first that it has rows for.
  std::vector<std::string_view> kernels;
  std::size_t element_bytes;  ///< Those rows'.
  std::function<trial_run(const command_queue&, std::size_t size)> prepare;
};

/// `on_device(in, out)` gives a future, and `on_host(in, out)` does the same to `std::vector`s. Both get random numbers
/// in `in`, which `on_host` may rearrange first, and in `out`.
template <std::unsigned_integral T>
trial make_trial(std::string name, std::vector<std::string_view> kernels, auto on_device, auto on_host) {
  const auto prepare = [=](const command_queue& queue, std::size_t size) -> trial_run {
    std::vector<T> numbers(size);
    std::ranges::generate(numbers, [random = std::mt19937_64(size)]() mutable { return static_cast<T>(random()); });
    const auto expected = std::make_shared<std::vector<T>>(numbers);
    const auto before = std::make_shared<const vector<T>>(numbers, queue);
    on_host(numbers, *expected);
    const auto in = std::make_shared<const vector<T>>(numbers, queue);
    const auto out = std::make_shared<vector<T>>(before->clone());
    const auto call = [=]() -> result<call_report> {
      const auto done = on_device(*in, *out);
      const error failure = done.wait().error();
      const error later = queue.finish().error();
      return failure || later ? result<call_report>(failure ? failure : later) : done.report();
    };
    const auto difference = [=]() -> std::string {
      std::vector<T> found(size);
      if (const error failure = volley::copy(*out, found).wait().error()) return failure.message();
      const auto [wrong, right] = std::ranges::mismatch(found, *expected);
      if (wrong == found.end()) return {};
      return "element " + std::to_string(wrong - found.begin()) + " of " + std::to_string(size) + " is " +
             std::to_string(*wrong) + ", not " + std::to_string(*right);
    };
    return {[=] { static_cast<void>(volley::copy(*before, *out).wait()); }, call, difference};
  };
  return {std::move(name), std::move(kernels), sizeof(T), prepare};
}

/// A queue in a context of its own, which heeds no setting of the user's.
command_queue plain_queue(const device_facts& device, const kernel_choice& kernels);

/// Between them, they use every operation that the sub-group kernels have.
std::vector<trial> self_check_trials();

}  // namespace volley::detail
