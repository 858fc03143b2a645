// std::execution::par_unseq, which libstdc++ runs on TBB.
#include <tbb/info.h>

#include <execution>
#include <string>

#include "host.hpp"

namespace perf {

peer tbb_peer() {
  return {"tbb", "the host, " + std::to_string(tbb::info::default_concurrency()) + " threads", false,
          host_cases<std::execution::par_unseq>::all()};
}

}  // namespace perf
