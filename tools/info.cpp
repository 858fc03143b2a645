// Lists the OpenCL devices and the kernels that each would get, or says why there are none. With --check, it
// runs every primitive on the default device.
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <string>

#include <boost/algorithm/string/trim.hpp>
#include <volley/core/command_queue.hpp>

#include "all_trials.hpp"
#include "core/context_state.hpp"
#include "runtime/device_query.hpp"
#include "runtime/status.hpp"

namespace {

namespace detail = volley::detail;

void describe(const volley::device& device, const volley::context& context, bool is_default) {
  const detail::device_facts& facts = detail::facts_of(device.native());
  const char* kind = device.is_gpu() ? "GPU" : device.is_cpu() ? "CPU" : "other";
  const std::string kernels =
      context.error() ? "none: " + context.error().message() : detail::inside::state(context)->kernels.describe();
  std::cout << facts.name << (is_default ? " (default)" : "") << '\n';
  std::cout << "  kind:           " << kind << ", " << facts.compute_units << " compute units\n";
  std::cout << "  driver:         " << facts.vendor << ' ' << facts.driver << '\n';
  std::cout << "  memory:         " << detail::describe_bytes(facts.global_bytes) << '\n';
  std::cout << "  largest buffer: " << detail::describe_bytes(facts.max_buffer_bytes) << '\n';
  std::cout << "  double:         " << (facts.has_double ? "yes" : "no") << '\n';
  std::cout << "  kernels:        " << kernels << '\n';
  if (const std::size_t rows = detail::inside::state(context)->tuned.size(); rows != 0)
    std::cout << "  tuned:          " << rows << (rows == 1 ? " row" : " rows") << " of the tuning file\n";
}

void describe_limits(const detail::device_facts& facts) {
  std::cout << "  OpenCL:         " << detail::device_text(facts.id, CL_DEVICE_VERSION) << '\n';
  std::cout << "  largest group:  " << facts.max_group << '\n';
  std::cout << "  local memory:   " << detail::describe_bytes(facts.local_bytes) << '\n';
  std::cout << "  extensions:     " << boost::trim_copy(facts.extensions) << '\n';
}

/// Gives whether it has the host's results. Its line is out before it starts, in case the driver crashes.
bool check(const detail::trial& what, const volley::context& context) {
  std::cout << "  " << std::left << std::setw(18) << what.name << std::flush;
  const volley::command_queue queue(context);
  std::string strategy;
  for (const std::size_t size : {1'009U, 1'000'003U}) {
    const detail::trial_run run = what.prepare(queue, size);
    const volley::result<volley::call_report> done = run.call();
    const std::string fault = done ? run.difference() : done.error().message();
    if (done) strategy = done->strategy + (done->fell_back ? ", after a refusal" : "");
    if (fault.empty()) continue;
    std::cout << "FAILED  " << fault << (done ? ", by " + strategy : "") << '\n';
    return false;
  }
  std::cout << "ok      " << strategy << '\n';
  return true;
}

volley::error check_every_primitive(const volley::context& context) {
  std::cout << "\nEach primitive beside the host:\n";
  const std::vector<detail::trial> trials = volley::tools::trials_of_every_primitive();
  const auto failed = std::ranges::count_if(trials, [&](const detail::trial& each) { return !check(each, context); });
  const std::string of_all = " of " + std::to_string(trials.size());
  if (failed != 0) return {volley::errc::unsupported, std::to_string(failed) + of_all + " checks failed"};
  std::cout << trials.size() << of_all << " checks passed.\n";
  return {};
}

}  // namespace

int main(int argc, char** argv) {
  const std::string flag = argc == 2 ? argv[1] : "";
  const bool checks = flag == "--check";
  if (argc > 1 && !checks) {
    const bool asks_for_help = flag == "--help" || flag == "-h";
    (asks_for_help ? std::cout : std::cerr)
        << "Usage: volley-info [--check]\nLists the OpenCL devices and the kernels that each would get. Fails if the "
           "default device cannot be used.\n  --check  Runs every primitive on the default device, compares it with "
           "the "
           "host, and prints a report.\n";
    return asks_for_help ? EXIT_SUCCESS : 2;
  }
  if (checks) std::cout << "Volley " << VOLLEY_RELEASE << '\n';
  const volley::device chosen = volley::default_device();
  volley::error failure = chosen.error();
  for (const volley::device& device : volley::devices()) {
    if (checks && device != chosen) continue;
    const volley::context context(device);
    describe(device, context, device == chosen);
    if (device == chosen) failure = context.error();
    if (checks) describe_limits(detail::facts_of(device.native()));
    if (checks && !failure) failure = check_every_primitive(context);
  }
  if (failure) std::cerr << "volley-info: " << failure.message() << '\n';
  return failure ? EXIT_FAILURE : EXIT_SUCCESS;
}
