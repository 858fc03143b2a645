#include "memory/marks.hpp"

#include <bit>

#include "runtime/verdict.hpp"

namespace volley::detail {
namespace {

/// No call looks at many more marks than this, unless it has to clear them or to wait for them.
constexpr std::size_t few_marks = 32;
constexpr interval every_byte{0, std::numeric_limits<std::size_t>::max()};

}  // namespace

void marks::insert(mark made) {
  const std::pair key(static_cast<int>(std::bit_width(made.bytes.size())), made.bytes.begin);
  marks_.emplace(key, std::move(made));
  any_ = true;
}

template <class Use>
void marks::visit(const interval& bytes, Use use) {
  bool goes_on = true;
  for (auto next = marks_.begin(); goes_on && next != marks_.end();) {
    const int width = next->first.first;
    const std::size_t longest = every_byte.end >> (std::numeric_limits<std::size_t>::digits - width);
    next = marks_.lower_bound({width, minus_or_zero(bytes.begin, longest)});
    while (goes_on && next != marks_.end() && next->first < std::pair(width, bytes.end)) {
      mark& entry = next->second;
      if (entry.bytes.overlaps(bytes) && !entry.writer->harmless()) goes_on = use(entry);
      next = !entry.writer || entry.writer->harmless() ? marks_.erase(next) : std::next(next);
    }
    next = marks_.lower_bound({width + 1, 0});
  }
  any_ = !marks_.empty();
}

std::vector<marks::mark> marks::find(const interval& bytes) {
  std::vector<mark> found;
  if (!any_) return found;
  const std::scoped_lock lock(guard_);
  bool has_failed = false;
  visit(bytes, [&](const mark& entry) {
    found.push_back(entry);
    has_failed = has_failed || entry.writer->failure();
    return !has_failed || found.size() < few_marks;
  });
  std::ranges::sort(found, {}, &mark::number);
  return found;
}

void marks::add(const interval& bytes, const verdict_ptr& writer) {
  if (bytes.size() == 0) return;
  const std::scoped_lock lock(guard_);
  if (marks_.size() >= sweep_at_) {
    visit(every_byte, [](const mark&) { return true; });
    sweep_at_ = 2 * marks_.size() + few_marks;
  }
  // A loop of calls that fail, or that have yet to end, must not grow the list.
  bool is_marked = false;
  std::size_t looks = 0;
  visit(bytes, [&](mark& entry) {
    is_marked = entry.bytes.covers(bytes) && (entry.writer == writer || entry.writer->failed_for_good());
    if (!is_marked && entry.bytes == bytes && !entry.writer->settled() && !writer->settled()) {
      if (const verdict_ptr joined = both(entry.writer, writer)) settle_in_background(entry.writer = joined);
      is_marked = true;
    }
    return !is_marked && ++looks < few_marks;
  });
  if (!is_marked) insert({bytes, writer, ++added_});
}

verdict_ptr marks::under(const interval& bytes) {
  if (!any_) return nullptr;
  verdict_ptr all;
  for (const mark& entry : find(bytes)) all = both(all, entry.writer);
  return all;
}

void marks::overwritten(const interval& bytes, coverage touched) {
  if (!any_ || touched == coverage::scattered) return;
  const std::scoped_lock lock(guard_);
  std::vector<mark> left;
  visit(touched == coverage::strided ? interval{bytes.begin, bytes.begin + 1} : bytes, [&](mark& entry) {
    if (touched == coverage::strided && entry.bytes != bytes) return true;
    const auto& [old, writer, number] = entry;
    if (old.begin < bytes.begin) left.push_back({{old.begin, bytes.begin}, writer, number});
    if (bytes.end < old.end) left.push_back({{bytes.end, old.end}, writer, number});
    entry.writer = nullptr;
    return true;
  });
  for (mark& part : left) insert(std::move(part));
}

error marks::failure() {
  for (const mark& entry : find(every_byte)) {
    if (error found = entry.writer->failure()) return found;
  }
  return {};
}

}  // namespace volley::detail
