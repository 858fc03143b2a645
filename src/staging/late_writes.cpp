#include "staging/late_writes.hpp"

#include <algorithm>
#include <atomic>
#include <iterator>
#include <mutex>

#include "runtime/verdict.hpp"

namespace volley::detail::late_writes {

namespace {

struct write_list {
  std::mutex guard;
  std::vector<write> writes;
  std::size_t tidy_at = 0;

  static write_list& all() {
    static auto& only = *new write_list;  // Library threads use it during exit.
    return only;
  }

  /// Needs `guard`.
  void tidy() {
    std::erase_if(writes, [](const write& each) { return each.done->settled(); });
    tidy_at = 2 * writes.size() + 16;
  }
};

std::vector<write> older_than(std::uint64_t number, const interval& addresses) {
  write_list& list = write_list::all();
  const std::scoped_lock lock(list.guard);
  list.tidy();
  std::vector<write> found;
  std::ranges::copy_if(list.writes, std::back_inserter(found),
                       [&](const write& each) { return each.number < number && each.addresses.overlaps(addresses); });
  return found;
}

}  // namespace

std::uint64_t next_number() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

void add(write late) {
  write_list& list = write_list::all();
  const std::scoped_lock lock(list.guard);
  if (list.writes.size() >= list.tidy_at) list.tidy();
  list.writes.push_back(std::move(late));
}

std::vector<write> overlapping(const interval& addresses) { return older_than(next_number(), addresses); }

void await(const interval& addresses, std::uint64_t before) {
  for (const write& each : older_than(before, addresses)) each.done->settle();
}

}  // namespace volley::detail::late_writes
