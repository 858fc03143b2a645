#include "staging/late_writes.hpp"

#include <algorithm>
#include <atomic>
#include <iterator>
#include <map>
#include <mutex>

#include <volley/detail/ir/count.hpp>

#include "runtime/verdict.hpp"

namespace volley::detail::late_writes {

namespace {

bool is_over(const write& late) { return late.done->settled() || (late.command && late.command->ended()); }

struct write_list {
  std::mutex guard;
  std::multimap<std::size_t, write> by_start;
  std::size_t longest = 0;
  std::size_t tidy_at = 0;

  static write_list& all() {
    static auto& only = *new write_list;  // Library threads use it during exit.
    return only;
  }

  /// Needs `guard`.
  void tidy() {
    std::erase_if(by_start, [](const auto& each) { return is_over(each.second); });
    longest = 0;
    for (const auto& [start, each] : by_start) longest = std::max(longest, each.addresses.size());
    tidy_at = 2 * by_start.size() + 16;
  }
};

std::vector<write> older_than(std::uint64_t number, const interval& addresses) {
  write_list& list = write_list::all();
  const std::scoped_lock lock(list.guard);
  std::vector<write> found;
  auto next = list.by_start.lower_bound(minus_or_zero(addresses.begin, list.longest));
  while (next != list.by_start.end() && next->first < addresses.end) {
    const write& each = next->second;
    if (is_over(each)) {
      next = list.by_start.erase(next);
      continue;
    }
    if (each.number < number && each.addresses.overlaps(addresses)) found.push_back(each);
    ++next;
  }
  std::ranges::sort(found, {}, &write::number);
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
  if (list.by_start.size() >= list.tidy_at) list.tidy();
  // The same transfer, made again and again on one queue, needs only its latest entry.
  for (auto [next, end] = list.by_start.equal_range(late.addresses.begin); late.command && next != end;) {
    const write& old = next->second;
    const bool is_implied = old.command && late.command->implies(*old.command) && old.addresses == late.addresses &&
                            old.only_reads == late.only_reads;
    next = is_implied ? list.by_start.erase(next) : std::next(next);
  }
  list.longest = std::max(list.longest, late.addresses.size());
  list.by_start.emplace(late.addresses.begin, std::move(late));
}

std::vector<write> overlapping(const interval& addresses) { return older_than(next_number(), addresses); }

void await(const interval& addresses, std::uint64_t before) {
  for (const write& each : older_than(before, addresses)) each.done->settle();
}

}  // namespace volley::detail::late_writes
