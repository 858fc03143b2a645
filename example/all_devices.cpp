// Sorts one array on all devices: each sorts a share, and the first merges the shares.
// Usage: all_devices    With PoCL, POCL_DEVICES="pthread pthread" gives two devices.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <random>
#include <span>
#include <vector>

#include <volley/volley.hpp>

namespace vl = volley;

int main() {
  std::vector<unsigned> keys(std::size_t{1} << 20);
  std::ranges::generate(keys, std::minstd_rand());

  const std::vector<vl::device> devices = vl::devices();
  if (devices.empty()) {
    std::cerr << "all_devices: " << vl::default_device().error().message() << '\n';
    return EXIT_FAILURE;
  }

  // No sort is waited for here, so the devices work side by side.
  std::vector<vl::vector<unsigned>> shares;
  std::span<const unsigned> rest = keys;
  for (const vl::device& device : devices) {
    const std::size_t size = rest.size() / (devices.size() - shares.size());
    shares.emplace_back(rest.first(size), vl::command_queue(vl::context(device)));
    vl::sort(shares.back());
    rest = rest.subspan(size);
    std::cout << size << " keys on " << device.name() << '\n';
  }

  // A copy from another context waits for that share's sort, and carries its failure along.
  vl::vector<unsigned> sorted(keys.size(), vl::uninitialized, shares.front().queue());
  auto end = sorted.begin();
  for (const vl::vector<unsigned>& share : shares) {
    const auto middle = end;
    end += std::ssize(share);
    vl::copy(share, middle);
    vl::inplace_merge(sorted.begin(), middle, end);
  }

  const vl::result<std::vector<unsigned>> result = vl::to_host(sorted).get();
  std::ranges::sort(keys);
  if (result != keys) {
    std::cerr << "all_devices: " << (result ? "the result differs from std::sort's" : result.error().message()) << '\n';
    return EXIT_FAILURE;
  }
  std::cout << "sorted " << keys.size() << " keys, as std::sort does\n";
}
