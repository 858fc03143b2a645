#include "host.hpp"

namespace perf {
namespace {

void reduce_by_key(trial& t) {
  const auto keys = host_input(t.size(), runs_of_16{});
  const auto values = host_input(t.size(), random_key{});
  std::vector<std::uint32_t> run_keys;
  std::vector<std::uint32_t> sums;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (i == 0 || keys[i] != keys[i - 1]) {
      run_keys.push_back(keys[i]);
      sums.push_back(0);
    }
    sums.back() += values[i];
  }
  t.record(host_digest(run_keys));
  t.record(host_digest(sums));
}

}  // namespace

peer reference_peer() {
  peer reference{"std", "the host", false, host_cases<>::all()};
  reference.cases.push_back({"reduce_by_key", reduce_by_key});
  return reference;
}

}  // namespace perf
