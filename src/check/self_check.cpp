#include <cstdint>
#include <map>
#include <mutex>

#include <boost/container_hash/hash.hpp>
#include <volley/volley.hpp>

#include "check/trials.hpp"
#include "codegen/embedded.hpp"
#include "core/context_state.hpp"
#include "core/recording.hpp"
#include "runtime/kernel_cache.hpp"

namespace volley::detail {
namespace {

/// More tiles than a block of the look-back has at any width, and a last one that is not whole.
constexpr std::size_t checked_size = 1'000'003;
constexpr std::string_view passed = "passed";

/// Short enough for its turns to share a launch.
trial chain_trial() {
  static constexpr int turns = 3;
  const auto on_device = [](auto&, auto& out) {
    const auto body = [&] { return volley::transform(out, out, _1 ^ volley::reduce(out)); };
    return record(body, out.queue()).repeat(turns);
  };
  const auto on_host = [](auto&, auto& out) {
    for (int turn = 0; turn < turns; ++turn) {
      const std::uint32_t sum = std::reduce(out.begin(), out.end());
      for (std::uint32_t& each : out) each ^= sum;
    }
  };
  return make_trial<std::uint32_t>("chain", {}, on_device, on_host);
}

struct finding {
  std::string fault;
  bool lasts = true;  ///< False if it may be the moment's, as a full device is.
};

finding run_trials(const device_facts& device) {
  // The first use of a device may be in a chain's body.
  const recording::scope at_once(nullptr);
  const command_queue queue = plain_queue(device, {family::subgroup, device.offers});
  bool has_run_any = false;
  for (const trial& each : self_check_trials()) {
    const trial_run run = each.prepare(queue, checked_size);
    const result<call_report> done = run.call();
    const std::string fault = done ? run.difference() : done.error().message();
    if (!fault.empty()) return {each.name + ": " + fault, !queue.error() && done.error() != errc::out_of_memory};
    has_run_any = has_run_any || !done->fell_back;
  }
  return {has_run_any ? "" : "the driver refuses them"};
}

/// Another release has other kernels, which must be checked anew.
std::string subject_of_check(const device_facts& device) {
  std::size_t hash = 0;
  for (const embedded_file& each : embedded_files()) boost::hash_combine(hash, each.text);
  return "self-check of " + std::to_string(hash) + " with " + device.offers.describe();
}

}  // namespace

command_queue plain_queue(const device_facts& device, const kernel_choice& kernels) {
  const result<driver_context_ptr> driver = driver_context::create(device.id);
  return command_queue(
      inside::make<context>(driver ? plain_context(*driver, kernels) : failed_context(driver.error())));
}

std::vector<trial> self_check_trials() {
  using word = std::uint32_t;
  return {trials::scan<word>(),  trials::select<word>(),     trials::runs<word>(),
          trials::merge<word>(), trials::radix_sort<word>(), chain_trial()};
}

std::string self_check(const device_facts& device) {
  struct findings {
    std::mutex guard;
    std::map<const device_facts*, std::string> faults;
  };
  static auto& all = *new findings;  // Continuations may make contexts during exit.
  const std::scoped_lock lock(all.guard);
  if (const auto known = all.faults.find(&device); known != all.faults.end()) return known->second;

  const std::optional<std::string> key = kernel_cache::key_for(device, subject_of_check(device), "");
  if (const std::optional<std::string> kept = key ? kernel_cache::load(*key) : std::nullopt)
    return all.faults[&device] = *kept == passed ? "" : *kept;
  const finding found = run_trials(device);
  if (!found.lasts) return found.fault;
  if (key) kernel_cache::store(*key, found.fault.empty() ? std::string(passed) : found.fault);
  return all.faults[&device] = found.fault;
}

}  // namespace volley::detail
