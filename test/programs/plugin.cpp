// A plug-in that holds the library, and leaves a static vector and work in flight when it is closed.
#include <boost/config.hpp>
#include <iostream>
#include <volley/volley.hpp>

extern "C" BOOST_SYMBOL_EXPORT int plugin_sum() {
  static volley::vector<int> ones(1 << 22, 1);
  std::cout << "Device: " << ones.queue().device().name() << '\n';
  const auto sum = volley::reduce(ones).then([](const volley::result<int>& r) { return r ? *r : -1; }).get();
  for (int i = 0; i < 10; ++i) volley::inclusive_scan(ones, ones);
  return sum ? *sum : -1;
}
