// The README's example, with its answer checked.
#include <iostream>
#include <vector>
#include <volley/volley.hpp>

namespace vl = volley;
using vl::_1;

int main() {
  const std::vector<float> host{4.0F, -2.0F, 1.0F, 0.0F, 3.0F};

  vl::command_queue q = vl::default_queue();
  vl::vector<float> in(host, q), out(host.size(), q);

  auto end = vl::copy_if(in.begin(), in.end(), out.begin(), _1 > 0.0f, q);
  vl::sort(out.begin(), end, q);
  auto sum = vl::reduce(out.begin(), end, q);
  vl::transform(out.begin(), end, out.begin(), _1 / sum, q);

  vl::result<std::vector<float>> r = vl::to_host(out.begin(), end, q).get();
  if (!r) std::cerr << r.error().message();

  return r && *r == std::vector{0.125F, 0.375F, 0.5F} ? 0 : 1;
}
