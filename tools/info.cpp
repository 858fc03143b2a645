// Lists the OpenCL devices and the kernels that each would get, or says why there are none.
#include <cstdlib>
#include <iostream>
#include <string>

#include <volley/core/command_queue.hpp>

#include "core/context_state.hpp"
#include "runtime/status.hpp"

namespace {

namespace detail = volley::detail;

void describe(const volley::device& device, const volley::context& context, bool is_default) {
  const detail::device_facts& facts = detail::facts_of(device.native());
  const char* kind = device.is_gpu() ? "GPU" : device.is_cpu() ? "CPU" : "other";
  const std::string kernels = context.error() ? "none: " + context.error().message()
                                              : detail::name_of(detail::inside::state(context)->first_family);
  std::cout << facts.name << (is_default ? " (default)" : "") << '\n';
  std::cout << "  kind:           " << kind << ", " << facts.compute_units << " compute units\n";
  std::cout << "  driver:         " << facts.vendor << ' ' << facts.driver << '\n';
  std::cout << "  memory:         " << detail::describe_bytes(facts.global_bytes) << '\n';
  std::cout << "  largest buffer: " << detail::describe_bytes(facts.max_buffer_bytes) << '\n';
  std::cout << "  double:         " << (facts.has_double ? "yes" : "no") << '\n';
  std::cout << "  kernels:        " << kernels << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  if (argc > 1) {
    const bool asks_for_help = argc == 2 && (argv[1] == std::string("--help") || argv[1] == std::string("-h"));
    (asks_for_help ? std::cout : std::cerr) << "Usage: volley-info\nLists the OpenCL devices and the kernels that each "
                                               "would get. Fails if the default device cannot be used.\n";
    return asks_for_help ? EXIT_SUCCESS : 2;
  }
  const volley::device chosen = volley::default_device();
  volley::error failure = chosen.error();
  for (const volley::device& device : volley::devices()) {
    const volley::context context(device);
    describe(device, context, device == chosen);
    if (device == chosen) failure = context.error();
  }
  if (failure) std::cerr << "volley-info: " << failure.message() << '\n';
  return failure ? EXIT_FAILURE : EXIT_SUCCESS;
}
