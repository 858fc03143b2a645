// Highway's vectorised quicksort, which runs on one core.
#include <hwy/contrib/sort/vqsort.h>

#include "host.hpp"

namespace perf {
namespace {

void vqsort(trial& t) {
  const auto in = host_input(t.size(), random_key{});
  std::vector<std::uint32_t> work;
  const hwy::Sorter sorter;
  t.time([&] { sorter(work.data(), work.size(), hwy::SortAscending()); }, [&] { work = in; });
  t.record(host_digest(work));
}

}  // namespace

peer highway_peer() { return {"highway", "the host, 1 thread", false, {{"sort", vqsort}}}; }

}  // namespace perf
